"""The default rule for a call into a library: unknown means secret.

If any operand reaches a secret, so do the result, the receiver, the mutable arguments and, for a
module that keeps state, all its later results. The tables take parts of that back.
"""

from __future__ import annotations

import sys
from collections import Counter
from types import GeneratorType, MethodType, ModuleType

from . import tables
from .marks import (
    CLASSES,
    CONTAINERS,
    Opaque,
    deep,
    is_shared,
    is_tracked,
    is_value,
    link,
    mark,
    marked,
    receiver_of,
    taint,
    wrote,
)
from .state import MOVING, PLACES, PUBLIC, SECRET, leak, refuse, state
from .views import Cursor, View, lazy
from .window import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

TRANSPARENT = CONTAINERS | {Counter, bytearray, slice}
DICTIONARY_VIEWS = tables.words(
    "dict_keys dict_values dict_items odict_keys odict_values odict_items"
)


class Memory(Opaque):
    """Stands for all that a module with state has been told."""

    __slots__ = ()


MEMORIES: dict[str, Memory] = {}
# The mutable objects that the script has taken from modules, such as `os.environ`.
MODULE_DATA: dict[int, object] = {}


def home_of(function: Any, receiver: Any) -> str:
    """The module that a function's code belongs to, as the tables name it."""
    if type(function) is MethodType:
        return tables.family(getattr(function.__func__, "__module__", None))
    if receiver is not None:
        kind = receiver if isinstance(receiver, type) else type(receiver)
        return tables.family(next(b for b in kind.__mro__ if b not in CLASSES).__module__)
    owner = getattr(function, "__self__", None)
    if isinstance(owner, ModuleType):
        return tables.family(owner.__name__)
    return tables.family(getattr(function, "__module__", None))


def is_harmless(function: Any) -> bool:
    """Whether a library may call it unseen, since it changes and prints nothing."""
    if isinstance(function, (type, Opaque)) or type(function) in CLASSES or is_tracked(function):
        return True
    name = getattr(function, "__name__", "")
    return (
        is_shared(function)
        and receiver_of(function) is None
        and home_of(function, None) in tables.PURE_MODULES - {"builtins", "operator"}
        and name not in tables.CHANGING
    )


def keyed(key: object) -> bool:
    """Whether looking a key up looks at a secret in it."""
    return not is_value(key) and type(key).__hash__ is not object.__hash__ and deep(key)


def _how_deep(name: str, home: str, receiver: Any, args: Any, kwargs: dict[str, Any]) -> int:
    """MOVING if the call is known to look no further than its operands' own marks."""
    if name in tables.ORDERING_FUNCTIONS and kwargs.get("key") is not None:
        known = home in ("builtins", "heapq", "itertools") and not isinstance(kwargs["key"], type)
    elif type(receiver) in TRANSPARENT or type(receiver) is GeneratorType:
        if name in tables.KEYED_METHODS and args:
            return SECRET if keyed(args[0]) else MOVING
        known = name in tables.MOVING_METHODS or type(receiver) is GeneratorType
    else:
        known = name in tables.MOVING_FUNCTIONS and (
            home in ("builtins", "collections", "functools", "itertools")
            and (receiver is None or isinstance(receiver, type))
        )
    return MOVING if known else PUBLIC


def call_library(
    function: Any, label: bool, args: Any, kwargs: dict[str, Any], shim: Callable[[Any], Any]
) -> Any:
    """`label` joins the labels of the function and the arguments; `shim` wraps a callback."""
    receiver = receiver_of(function)
    if not is_shared(function):
        receiver = function  # such as a partial, or a function with a cache
    name = getattr(function, "__name__", "") if receiver is not function else ""
    home = tables.family(type(function).__module__) if not name else home_of(function, receiver)
    if (home == "builtins" and receiver is None and name in tables.REFUSED_BUILTINS) or (
        home != "builtins" and home in tables.REFUSED_MODULES
    ):
        refuse(f"{home}.{name}")
    flow = _how_deep(name, home, receiver, args, kwargs)
    stores = type(receiver) in TRANSPARENT and name != "sort"
    if not stores and name not in ("isinstance", "issubclass", "callable"):
        args = [_wrapped(arg, flow, name, shim) for arg in args]
        kwargs = {key: _wrapped(arg, flow, name, shim) for key, arg in kwargs.items()}
    operands = [item for item in (*args, *kwargs.values()) if not is_value(item)]
    pure = home in tables.PURE_MODULES and name != "open"
    changes_arguments = not pure or receiver is function or (name in tables.CHANGING and not stores)
    seen = [receiver, *operands]
    if not pure:
        seen += (MEMORIES.setdefault(home, Memory()), *MODULE_DATA.values())
    if home in tables.OUTPUT_MODULES:
        seen += _handled_errors()
    secret = label or flow == SECRET or any(map(marked if flow == MOVING else deep, seen))

    def spread() -> None:
        if home in tables.OUTPUT_MODULES:
            leak(home)
        if not (type(receiver) is GeneratorType or (stores and name in tables.READING_METHODS)):
            (taint if changes_arguments else wrote)(receiver)
        for item in operands:
            if changes_arguments:
                taint(item)
            elif type(item) is Cursor or hasattr(type(item), "readinto"):
                wrote(item)
        if not pure or (name in tables.CHANGING and home == "decimal"):
            mark(MEMORIES.setdefault(home, Memory()))
            taint(sys.stdout)
            taint(sys.stderr)

    if secret:
        spread()
    try:
        result = within(SECRET if secret else flow, function, *args, **kwargs)
    finally:
        found = state.out
        if found and not secret:
            spread()
    if _is_opaque(receiver) and type(receiver) is not GeneratorType:
        link(receiver, operands if changes_arguments else ())
    result = adopt(result, (receiver, *operands), found, flow == MOVING)
    state.out = found
    return result


def _wrapped(argument: Any, flow: int, name: str, shim: Callable[[Any], Any]) -> Any:
    """A library's function that is handed to a library must still go by the rule when called."""
    if not callable(argument) or is_tracked(argument) or isinstance(argument, Opaque):
        return argument
    if name in ("map", "filter", "starmap", "reduce", "takewhile", "dropwhile", "filterfalse"):
        return shim(argument)
    return argument if flow != MOVING and is_harmless(argument) else _unless_data(argument, shim)


def _unless_data(argument: Any, shim: Callable[[Any], Any]) -> Any:
    return argument if isinstance(argument, type) or type(argument) in CLASSES else shim(argument)


def _handled_errors() -> list[BaseException]:
    """What `logging.exception` would print."""
    errors: list[BaseException] = []
    pending = [sys.exc_info()[1]]
    while pending:
        error = pending.pop()
        if error is not None and not any(error is known for known in errors):
            errors.append(error)
            pending += (error.__cause__, error.__context__)
    return errors


def _is_opaque(item: object) -> bool:
    kind = type(item)
    return not (
        kind in TRANSPARENT
        or kind in CLASSES
        or is_value(item)
        or is_shared(item)
        or isinstance(item, (Opaque, tuple))
    )


def adopt(result: Any, operands: tuple[Any, ...], label: bool, moves: bool) -> Any:
    """Ties what a library returns to the operands that it may be a view of."""
    kind = type(result)
    if kind is tuple and result and type(result[0]).__name__ == "_tee":
        return tuple(adopt(part, operands, label, moves) for part in result)
    if not _is_opaque(result) or (kind is GeneratorType and result.gi_code.co_filename in PLACES):
        return result
    sources = tuple(item for item in operands if not is_value(item) and item is not result)
    if not sources:
        return result
    if kind.__name__ in DICTIONARY_VIEWS:
        return View(result, sources)
    if hasattr(kind, "__next__") and tables.family(kind.__module__) in tables.PURE_MODULES:
        return lazy(result, sources, label, moves)
    if not moves:
        link(result, sources)
    return result
