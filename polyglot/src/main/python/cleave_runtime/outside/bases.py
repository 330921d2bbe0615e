"""Lets the host see that a proxy's class extends one which the host has too."""

from __future__ import annotations

from types import UnionType

from ..crossing.proxies import Proxy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..program import Program


def know_bases(program: Program) -> None:
    """Replaces `isinstance`, which is slower, so only once such a proxy has come."""

    def is_instance(item: object, kinds: Any, /) -> bool:
        if isinstance(item, kinds):
            return True
        if not isinstance(item, Proxy):
            return False
        bases = (program.classes[unit] for unit in type(item)._lineage if unit in program.classes)
        return any(_extends(base, kinds) for base in bases)

    for module in program.modules:
        vars(module).setdefault("isinstance", is_instance)


def _extends(base: type, kinds: Any) -> bool:
    if isinstance(kinds, tuple):
        return any(_extends(base, kind) for kind in kinds)
    return _extends(base, kinds.__args__) if type(kinds) is UnionType else kinds in base.__mro__
