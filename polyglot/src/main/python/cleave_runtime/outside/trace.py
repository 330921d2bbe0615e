"""Records where a whole script, run in one process, meets secrets. It keeps no values."""

from __future__ import annotations

import sys

from ..tracker import api
from ..tracker.attributes import GLOBAL_LABEL
from ..tracker.marks import deep
from ..tracker.state import LINES_PER_FILE, leak, raised_at, state
from ..tracker.window import WITHHELD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..program import Program


class Trace:
    def __init__(self, program: Program, write: Callable[[int, str], object]) -> None:
        self.program = program
        self.write = write
        self.lines: dict[str, dict[int, int]] = {
            event: {} for event in ("touches", "receives", "holds", "leaks")
        }
        self.warned: set[int] = set()
        state.warn = self.warn
        program.provide({"saw": self.saw, "received": self.received, "holds": self.holds})
        vars(sys.modules["cleave"]).update(secret=api.secret, declassify=api.declassify)

    def received(self, unit: int, line: int) -> bool:
        self.lines["receives"].setdefault(unit, line)
        return True

    def saw(self, unit: int, line: int, *arguments: object) -> bool:
        """A function has met its first secret, and none of its arguments had a secret label."""
        if unit not in self.lines["touches"]:
            given = any(map(deep, arguments))
            self.lines["receives" if given else "touches"].setdefault(unit, line)
        return True

    def holds(self, variable: int, line: int) -> None:
        self.lines["holds"].setdefault(variable, line)

    def warn(self, place: int, message: str) -> None:
        if place in self.warned:
            return
        self.warned.add(place)
        file, line = divmod(place, LINES_PER_FILE)
        for step in self.program.parts[file].steps:
            if step["line"] <= line <= step["endLine"]:
                self.lines["leaks"].setdefault(step["unit"], line)
        self.write(2, f"warning: {message}\n")

    def ended_by(self, error: BaseException) -> None:
        if deep(error) and not error.__dict__.get(WITHHELD):
            way = "the exit status" if isinstance(error, SystemExit) else "an exception"
            leak(way, raised_at(error))

    def events(self) -> str:
        # A variable also holds what was put into its value, through any alias.
        for variable, index, name, line in self.program.bundle["watched"]:
            namespace = vars(self.program.modules[index])
            if namespace.get(GLOBAL_LABEL + name) or deep(namespace.get(name)):
                self.holds(variable, line)
        return "".join(
            f"{event} {number} {line}\n"
            for event, lines in self.lines.items()
            for number, line in sorted(lines.items())
        )
