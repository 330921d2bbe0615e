"""The module `cleave`, as tracked code sees it."""

from __future__ import annotations

from collections import deque
from types import GeneratorType

from .marks import CLASSES, DECLARED, MARKS, deep, fields_of, is_shared, is_value, taint
from .state import SECRET, state
from .tables import family
from .views import Cursor, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def secret(value: Any) -> Any:
    """Marks what the value reaches. The rewritten caller labels the value itself."""
    taint(value, DECLARED)
    return value


def conceal(value: Any) -> None:
    """Marks the new value of a secret variable, unless it has a mark already."""
    if not is_value(value) and MARKS.get(id(value), 0) < DECLARED:
        taint(value, DECLARED)


def declassify(value: Any) -> Any:
    """Returns a value without marks: a copy if need be, since the original stays secret."""
    if isinstance(value, (GeneratorType, Cursor)):
        return Released(value, (), SECRET, False)
    return _copy(value, {}) if deep(value) else value


class Released(Cursor):
    """An iterator whose elements are declassified as they come, and so is their number."""

    __slots__ = ()

    def _step(self, action: Callable[[Any], Any], argument: Any, given: bool = False) -> Any:
        outer = state.flow
        try:
            value = super()._step(action, argument, given)
        except StopIteration:
            value = self
        state.flow, self.secret = outer, False
        if value is self:
            raise StopIteration
        return declassify(value)


def _copy_view(view: View, copies: dict[int, Any]) -> View:
    name = type(view._view).__name__.rpartition("_")[2]
    parts = [_copy(part, copies) for part in view._view]
    table = dict.fromkeys(parts) if name == "keys" else dict(enumerate(parts))
    table = dict(parts) if name == "items" else table
    return View(getattr(table, name)(), (table,))


def _copy(item: Any, copies: dict[int, Any]) -> Any:
    """Copies containers and the script's instances. Anything else keeps its marks."""
    if is_value(item) or is_shared(item):
        return item
    if id(item) in copies:
        return copies[id(item)]
    kind = type(item)
    if kind is View:
        return _copy_view(item, copies)
    native: Any = next(base for base in kind.__mro__ if base not in CLASSES)
    if isinstance(item, (tuple, frozenset)):
        base: Any = tuple if isinstance(item, tuple) else frozenset
        return base.__new__(kind, [_copy(part, copies) for part in base.__iter__(item)])
    if native is bytearray or family(native.__module__) == "array":
        return copies.setdefault(id(item), item[:])
    if isinstance(item, (list, dict, set, deque, BaseException)):
        copy = copies[id(item)] = native.__new__(kind)
    elif kind in CLASSES and family(native.__module__) in ("builtins", "abc", "typing"):
        if native.__new__ is not object.__new__ and native.__module__ == "builtins":
            return item
        copy = copies[id(item)] = object.__new__(kind)
    elif kind.__name__ == "SimpleNamespace":
        copy = copies[id(item)] = kind()
    else:
        return item
    _fill(copy, item, native, copies)
    return copy


def _fill(copy: Any, item: Any, native: Any, copies: dict[int, Any]) -> None:
    if isinstance(item, dict):
        if hasattr(native, "default_factory"):
            copy.default_factory = item.default_factory  # type: ignore[attr-defined]
        for key, part in native.items(item):
            native.__setitem__(copy, _copy(key, copies), _copy(part, copies))
    elif isinstance(item, BaseException):
        copy.args = _copy(item.args, copies)
    elif isinstance(item, (list, set, deque)):
        parts = [_copy(part, copies) for part in native.__iter__(item)]
        native.__init__(copy, parts, *([item.maxlen] if isinstance(item, deque) else []))
    for name, part in fields_of(item).items():
        object.__setattr__(copy, name, _copy(part, copies))
