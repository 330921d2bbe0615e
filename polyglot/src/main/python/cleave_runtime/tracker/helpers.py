"""The names that rewritten code uses. It spells each with the reserved prefix."""

from __future__ import annotations

import builtins

from . import (
    api,
    attributes,
    calls,
    control,
    kernels,
    keys,
    marks,
    models,
    operators,
    reflection,
    window,
)
from .state import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A script may have variables of its own by these names.
_BUILTINS = """
    AssertionError BaseException bool bytes dict enumerate float id int len list range set slice
    str super tuple zip
"""
_BY_MODULE: dict[Any, str] = {
    builtins: _BUILTINS,
    api: "conceal declassify secret",
    attributes: "assign attribute defined hide imported invoke is_plain method remove",
    calls: "Arguments call",
    control: "Managed Matching collect cursor entries hashed raised spread spread_keywords",
    kernels: "Guard",
    keys: "record",
    marks: "KEYS MARKS is_tracked secret_field wrote",
    models: "length",
    operators: """
        binary contains element formatted in_place remove_element set_element truth unary
        update_element
    """,
    reflection: "",  # it registers models
    window: "Importing judge leave",
}

HELPERS: dict[str, Any] = {
    "state": state,
    **{
        name: getattr(module, name)
        for module, names in _BY_MODULE.items()
        for name in names.split()
    },
}
