"""The default rule for a call into a library: unknown means secret.

If any operand reaches a secret, so do the result, the receiver, the mutable arguments and, for a
module that keeps state, all its later results. The tables take parts of that back.
"""

from __future__ import annotations

import sys
from collections import Counter
from itertools import chain
from types import FunctionType, GeneratorType, MethodType, ModuleType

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

TESTING = ("dropwhile", "filter", "filterfalse", "takewhile")
# These give one iterator what they read for another.
BUFFERING = ("groupby", "tee")


class Memory(Opaque):
    """Stands for all that a module with state has been told."""

    __slots__ = ()
    _takes_marks = True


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


def wraps_tracked(function: Any) -> bool:
    """Whether it is a library's wrapper around one of the script's functions, such as a cache."""
    is_wrapper = type(function) is FunctionType or type(function).__module__ == "functools"
    return is_wrapper and is_tracked(getattr(function, "__wrapped__", None))


def _only_holds(function: Any) -> bool:
    """Whether it does no more than keep its arguments, or hand them to tracked code."""
    if isinstance(function, type):
        return issubclass(function, (tuple, BaseException)) or type(function).__module__ == "enum"
    is_wrapper = type(function) is FunctionType and wraps_tracked(function)
    return is_wrapper and not hasattr(function, "cache_info")


def is_harmless(function: Any) -> bool:
    """Whether a library may call it unseen, since it changes and prints nothing."""
    if not callable(function):
        return True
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


def by_identity(item: object) -> bool:
    """Whether it is an instance of the script's that equals only itself."""
    kind = type(item)
    return kind in CLASSES and kind.__eq__ is object.__eq__ and kind.__ne__ is object.__ne__


class LibraryCall:
    def __init__(self, function: Any, args: Any, kwargs: dict[str, Any]) -> None:
        self.function = function
        self.args = args
        self.kwargs = kwargs
        receiver = receiver_of(function)
        if is_shared(function):
            self.name = getattr(function, "__name__", "")
            self.home = "builtins" if isinstance(receiver, Opaque) else home_of(function, receiver)
        else:  # such as a partial, or a function with a cache
            receiver, self.name = function, ""
            self.home = tables.family(type(function).__module__)
        self.receiver = receiver
        self.on_container = type(receiver) in TRANSPARENT
        self.on_iterator = type(receiver) is GeneratorType or type(receiver) is Cursor
        self.opens = self.home in tables.FILE_MODULES and self.name in tables.FILE_FUNCTIONS
        self.pure = self.home in tables.PURE_MODULES or _only_holds(function)
        passes_on = wraps_tracked(function) or type(function).__name__ == "partial"
        self.changes_arguments = (
            not self.pure
            or (receiver is function and not passes_on)
            or (self.name in tables.CHANGING and not self.on_container)
        )
        self.operands: list[Any] = []

    def moves(self) -> bool:
        """Whether the call is known to look no further than its operands' own marks."""
        name, first = self.name, self.args[0] if self.args else None
        if name in tables.ORDERING_FUNCTIONS and self.kwargs.get("key") is not None:
            return self.home in ("builtins", "heapq", "itertools")
        if self.on_container:
            if name in tables.KEYED_METHODS and self.args:
                return not keyed(first)
            is_search = name in ("count", "index", "remove") and by_identity(first)
            return is_search or name in tables.MOVING_METHODS
        if self.function is dict:
            return type(first) is dict
        return self.on_iterator or (
            name in tables.MOVING_FUNCTIONS
            and self.home in ("builtins", "collections", "functools", "itertools")
            and self.receiver is None
            and not (first is None and name.startswith("filter"))
        )

    def orders_directly(self) -> bool:
        """Whether the key function is the only code of the script's that the call will enter."""
        is_listed = self.on_container or (self.args and type(self.args[0]) in (list, range, tuple))
        is_eager = self.name in tables.ORDERING_FUNCTIONS and self.name != "groupby"
        return bool(is_eager and is_listed and is_tracked(self.kwargs.get("key")))

    def wrap_callbacks(self, shim: Callable[[Any, bool], Any], moves: bool) -> None:
        """A function that is handed to a library must still go by the rule when it is called."""
        name = self.name
        if name in BUFFERING and self.home == "itertools" and self.args:
            source = self.args[0]
            self.args = (lazy(chain(source), (source,), False, moves), *self.args[1:])
        if moves and name in tables.ORDERING_FUNCTIONS:
            if self.orders_directly():
                return
            self.kwargs = {**self.kwargs, "key": shim(self.kwargs["key"], True)}
        elif moves and self.args and name in (*TESTING, "map", "reduce"):
            self.args = (shim(self.args[0], name in TESTING), *self.args[1:])
        elif not self.on_container and (not moves or (name == "iter" and len(self.args) == 2)):
            self.args = [it if is_harmless(it) else shim(it, False) for it in self.args]
            if name == "groupby" and is_tracked(self.args[-1] if self.args else None):
                self.args[-1] = shim(self.args[-1], True)
            self.kwargs = {
                key: it if is_harmless(it) else shim(it, False) for key, it in self.kwargs.items()
            }
        for callback in (*self.args[1:], *self.kwargs.values()) if name == "groupby" else ():
            if type(callback) is shim:
                callback._takes_marks = True

    def observed(self) -> list[Any]:
        seen = [self.receiver, *self.operands]
        if not self.pure:
            seen += (MEMORIES.get(self.home), *MODULE_DATA.values())
        if self.home in tables.OUTPUT_MODULES:
            seen += _chained_errors(self.operands)
        return seen

    def spread(self, before: bool) -> None:
        """Marks all that the call may put a secret in."""
        if self.home in tables.OUTPUT_MODULES:
            leak(self.home)
        if self.opens:
            leak("the name of a file")
        if self.home == "decimal" and self.name in tables.CHANGING:
            refuse("a secret in the context of decimal")
        if not self.on_iterator and not (self.on_container and self.name in tables.READING_METHODS):
            (taint if self.changes_arguments else wrote)(self.receiver)
        for item in self.operands:
            if self.changes_arguments:
                taint(item)
            elif hasattr(type(item), "__missing__") or (before and hasattr(type(item), "__next__")):
                wrote(item)  # to read it is to change it
        if not self.pure and self.receiver is None and not isinstance(self.function, type):
            if self.home not in tables.STATELESS_MODULES:
                mark(MEMORIES.setdefault(self.home, Memory()))
        if not self.pure:
            taint((sys.stdout, sys.stderr))  # which the script may have redirected


def call_library(
    function: Any, label: bool, args: Any, kwargs: dict[str, Any], shim: Callable[[Any, bool], Any]
) -> Any:
    """`label` joins the labels of the function and the arguments; `shim` wraps a callback."""
    it = LibraryCall(function, args, kwargs)
    if it.home == "builtins":
        if it.receiver is None and it.name in tables.REFUSED_BUILTINS:
            refuse(it.name)
    elif it.home in tables.REFUSED_MODULES:
        refuse(f"the module {it.home}")
    moves = it.moves()
    it.wrap_callbacks(shim, moves)
    it.operands = [item for item in (*it.args, *it.kwargs.values()) if not is_value(item)]
    secret = label or any(map(marked if moves else deep, it.observed()))
    if secret:
        it.spread(before=True)
    try:
        flow = SECRET if secret else MOVING if moves and not it.orders_directly() else PUBLIC
        result = within(flow, function, *it.args, **it.kwargs)
    finally:
        found = state.out
        if found and not secret:
            it.spread(before=False)
    if it.changes_arguments and _is_opaque(it.receiver) and not it.on_iterator:
        link(it.receiver, it.operands)
    result = adopt(result, (it.receiver, *it.operands), found, moves)
    state.out = found
    return result


def _chained_errors(operands: list[Any]) -> list[BaseException]:
    """What `logging.exception`, or `exc_info`, would print."""
    errors: list[BaseException] = []
    parts = (part for it in operands for part in (it if type(it) is tuple else (it,)))
    pending = [sys.exc_info()[1], *(part for part in parts if isinstance(part, BaseException))]
    while pending:
        error = pending.pop()
        if error is not None and not any(error is known for known in errors):
            errors.append(error)
            pending += (error.__cause__, error.__context__)
            pending += error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    return errors


def _is_opaque(item: object) -> bool:
    kind = type(item)
    return not (
        kind in TRANSPARENT
        or kind in CLASSES
        or is_value(item)
        or is_shared(item)
        or isinstance(item, (Opaque, tuple, BaseException))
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
