"""Notices a change to a copy that the other side will never see."""

from __future__ import annotations

from collections import defaultdict

from ..tracker.marks import ATOMS
from . import kinds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Test = Callable[[object], bool]

# A crossing pays for comparing so many elements, so large values are compared less often.
ELEMENTS_PER_CROSSING = 256
MOST_FIELDS = 16


class Copy:
    def __init__(self, complaint: str, items: list[Any]) -> None:
        self.complaint = complaint
        self.entries = [(item, kinds.contents(item)) for item in items]
        self.size = sum(1 + len(before) for _, before in self.entries)

    def has_changed(self) -> bool:
        return not all(kinds.same(before, kinds.contents(item)) for item, before in self.entries)


class Watch:
    def __init__(self, is_mutable: Test, was_written: Test) -> None:
        self.was_written = was_written
        self.is_mutable = is_mutable
        self.constants: list[Copy] = []
        self.fields: list[Copy] = []
        self.credit = 0

    def add_constant(self, name: str, value: object) -> None:
        """The build saw nothing change it, so each side has its own."""
        found: dict[int, Any] = {}
        pending: list[Any] = [value]
        while pending:
            item = pending.pop()
            if type(item) is tuple:
                pending += item
            elif type(item) not in ATOMS and id(item) not in found and self.is_mutable(item):
                found[id(item)] = item
                pending += kinds.contents(item)
        # Merely to read a defaultdict changes it.
        if items := [item for item in found.values() if type(item) is not defaultdict]:
            complaint = (
                f"{name} was taken for a constant, and only one side's copy of it was changed. "
                "Change it through its own name."
            )
            self.constants.append(Copy(complaint, items))

    def add_field(self, complaint: str, items: list[Any]) -> None:
        """The script may keep the copy of a field, and change it after later crossings."""
        self.fields = [*self.fields[1 - MOST_FIELDS :], Copy(complaint, items)]

    def complaint(self, is_last: bool) -> str | None:
        """Says, once, what has changed."""
        self.credit += ELEMENTS_PER_CROSSING
        copies = self.constants + self.fields
        if not is_last and self.credit < sum(copy.size for copy in copies):
            return None
        self.credit = 0
        for copy in copies:
            # The host chose a field's contents, and must not learn if a secret equals them.
            is_field = copy in self.fields
            is_written = is_field and any(self.was_written(item) for item, _ in copy.entries)
            if is_written or copy.has_changed():
                (self.fields if is_field else self.constants).remove(copy)
                return copy.complaint
        return None
