"""The guard before a kernel's unlabelled copy, and the marks that the copy cannot make itself.

The build (cleave_build/kernels) has shown what the copy does if its inputs are as checked here.
"""

from __future__ import annotations

import builtins
import math

from .api import conceal
from .marks import DECLARED, MARKS, mark, taint
from .state import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

# Taken before any script runs, since a script may replace them.
_REAL = {"builtins": dict(vars(builtins)), "math": dict(vars(math))}


class Guard:
    """One call of a kernel. `modules` are the program's, and a variable is (module, name)."""

    def __init__(self, modules: tuple[ModuleType, ...]) -> None:
        self.modules = modules
        self.written: list[Any] = []

    def _value(self, module: int, name: str) -> Any:
        namespace = vars(self.modules[module])
        return namespace[name] if name in namespace else vars(builtins).get(name)

    def fetches(self, *loans: Any) -> bool:
        """Gets the host's variables now, so that the copy never crosses."""
        try:
            for loan in loans:
                if not loan.fresh:
                    loan.fetch()
        except NameError:
            return False  # the function may never come to read it
        return all(loan.fresh for loan in loans)

    def admits(self, arguments: Any, variables: Any, library: Any) -> bool:
        """Whether the copy may run. If so, the lists that it may change now count as written."""
        for module, name, is_module, owner, member in library:
            found = self._value(module, name)
            if is_module:
                found = vars(math).get(member) if found is math else self
            if found is not _REAL[owner].get(member):
                return False
        for value, rank in arguments:
            if not _are_plain((value,), rank):
                return False
        for module, name, rank, needs_marks, depths in variables:
            value = self._value(module, name)
            if not _are_plain((value,), rank):
                return False
            if needs_marks and not self._are_marked(value, rank, depths):
                return False
        if self._may_write_an_argument():
            return False
        for item in self.written:
            mark(item)
        return True

    def _may_write_an_argument(self) -> bool:
        """To count a list of the host's as written stops its call, and only labels can be sure."""
        unwritten = {id(item) for item in self.written if MARKS[id(item)] == DECLARED}
        return bool(unwritten) and any(
            not unwritten.isdisjoint(map(id, copies)) for copies in state.arguments
        )

    def _are_marked(self, value: object, rank: int, written_depths: tuple[int, ...]) -> bool:
        """A list without a mark may have a public alias, which only labels would keep exact."""
        level: list[Any] = [value]
        for depth in range(rank):
            lists = [item for item in level if type(item) is list]
            if not all(id(item) in MARKS for item in lists):
                return False
            if depth in written_depths:
                self.written += lists
            if depth + 1 < rank:
                level = [part for item in level if type(item) in (list, tuple) for part in item]
        return True

    def finish(self, assigned: Any, stores_lists: bool) -> None:
        """Marks the new lists that outlive the call. Its temporary ones need no mark."""
        for module, name in assigned:
            conceal(vars(self.modules[module]).get(name))
        if stores_lists:
            taint(tuple(self.written), DECLARED)


def _are_plain(items: Any, rank: int) -> bool:
    """Whether each is an atom, or exact lists and tuples at most `rank` deep, and so no cycle."""
    for item in items:
        kind = type(item)  # not `__class__`, about which an object may lie
        if kind is float or kind is int:
            continue
        if kind is list or kind is tuple:
            if rank == 0 or not _are_plain(item, rank - 1):
                return False
        elif not (kind is str or kind is bool or kind is bytes or item is None):
            return False
    return True
