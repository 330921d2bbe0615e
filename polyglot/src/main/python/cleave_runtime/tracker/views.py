"""Wrappers for a library's iterators and views, which show what happens to their sources later.

They stand in for entries in the table of links, which could never be dropped: the builtin
iterators take no weak references.
"""

from __future__ import annotations

import operator

from .marks import Opaque, deep, mark, marked
from .state import MOVING, PUBLIC, SECRET, state
from .window import judge, leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Cursor(Opaque):
    """An iterator that runs each step in a window, and knows the label of its latest element."""

    __slots__ = ("_items", "_sources", "_flow", "_epoch", "_keeps", "secret")
    _takes_marks = True

    def __init__(self, items: Any, sources: tuple[Any, ...], flow: int, keeps: bool) -> None:
        """`keeps` says that a secret which one step has seen may show in later ones."""
        self._items = items
        self._sources = sources
        self._flow = flow
        self._epoch = 0
        self._keeps = keeps
        self.secret = False

    def __iter__(self) -> Cursor:
        return self

    def __next__(self) -> Any:
        return self._step(next, self._items)

    def send(self, value: object) -> Any:
        return self._step(self._items.send, value, given=True)

    def throw(self, *error: object) -> Any:
        if not hasattr(self._items, "throw"):
            raise next(part for part in reversed(error) if isinstance(part, BaseException))
        return self._step(lambda parts: self._items.throw(*parts), error, given=True)

    def close(self) -> None:
        if hasattr(self._items, "close"):
            self._step(lambda items: items.close(), self._items)

    def _step(self, action: Callable[[Any], Any], argument: Any, given: bool = False) -> Any:
        outer = state.flow
        if self._epoch != state.epoch and self._flow != SECRET:
            self._epoch = state.epoch
            if any(map(marked if self._flow == MOVING else deep, self._sources)):
                self._flow = SECRET
        state.flow = SECRET if given and outer == SECRET else self._flow
        value = None
        try:
            value = action(argument)
            return value
        except BaseException as error:
            judge(error, state.flow == SECRET)
            raise
        finally:
            self.secret = state.flow == SECRET
            if self.secret and self._keeps and self._flow != SECRET:
                self._flow = SECRET
                mark(self)
            leave(outer, self.secret, value)


def lazy(items: Any, sources: tuple[Any, ...], label: bool, moves: bool) -> Cursor:
    return Cursor(items, sources, SECRET if label else MOVING if moves else PUBLIC, True)


class View(Opaque):
    """The keys, the values or the items of a dictionary."""

    __slots__ = ("_view", "_sources")

    def __init__(self, view: Any, sources: tuple[Any, ...]) -> None:
        self._view = view
        self._sources = sources


def unwrapped(item: Any) -> Any:
    return item._view if type(item) is View else item


def _forward(action: Callable[..., Any], mirrored: bool = False) -> Callable[..., Any]:
    def method(*operands: Any) -> Any:
        return action(*map(unwrapped, operands[::-1] if mirrored else operands))

    return method


for _name, _action in (("iter", iter), ("len", len), ("repr", repr), ("reversed", reversed)):
    setattr(View, f"__{_name}__", _forward(_action))
for _name in ("contains", "eq", "ne", "lt", "le", "gt", "ge", "and", "or", "sub", "xor"):
    setattr(View, f"__{_name}__", _forward(getattr(operator, f"__{_name}__")))
for _name in ("and", "or", "sub", "xor"):
    setattr(View, f"__r{_name}__", _forward(getattr(operator, f"__{_name}__"), mirrored=True))
View.isdisjoint = _forward(lambda view, other: view.isdisjoint(other))  # type: ignore[attr-defined]
