"""The lines of rewritten code, from which the labels that nothing reads are dropped."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cleave_runtime.tracker.state import PREFIX

from ..scopes import Scope
from .labels import PUBLIC, SECRET, Label, Value, is_lookup, spelled

_OWN_NAME = re.compile(r"\$\w+")
MOST_TERMS = 8


class Line:
    def __init__(self, depth: int, text: str, origin: int, defines: str = "") -> None:
        self.depth = depth
        self.text = text
        self.origin = origin
        self.defines = defines  # set if assigning this name is all that the line does


class Loop(NamedTuple):
    assigned: set[str]  # the shadows of the locals that it assigns
    header: Line | None  # set if each round runs all of its body


class Frame:
    """The function that is being written."""

    def __init__(self, scope: Scope, parent: "Frame | None") -> None:
        self.scope = scope
        self.parent = parent
        self.start: dict[str, str] = {}  # the variables that need a first value
        self.allocated: list[str] = []
        self.known: dict[str, Value] = {}  # locals whose labels need not be read from their shadows
        self.loops: list[Loop] = []
        self.arguments: list[str] = []


class Code:
    def __init__(self, scope: Scope, line: int) -> None:
        self.lines: list[Line] = []
        self.depth = 0
        self.origin = line
        self.frame = Frame(scope, None)
        self.temporaries = 0

    def emit(self, *texts: str) -> None:
        self.lines += (Line(self.depth, text, self.origin) for text in texts)

    def define(self, name: str, text: str) -> None:
        """An assignment that is dropped if nothing reads the name."""
        self.lines.append(Line(self.depth, f"{name} = {text}", self.origin, name))

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.emit(header + ":")
        self.depth += 1
        yield
        self.depth -= 1

    def blame(self, label: Label) -> None:
        """Says how to label what the next operation raises."""
        text = f"$e = {spelled(label)}"
        for line in reversed(self.lines[-MOST_TERMS:]) if label in (PUBLIC, SECRET) else ():
            if line.depth != self.depth or "$e" in line.text or line.text.endswith(":"):
                if line.depth == self.depth and line.text == text:
                    return
                break
        self.emit(text)

    def temporary(self) -> str:
        self.temporaries += 1
        self.frame.allocated.append(f"$t{self.temporaries}")
        return self.frame.allocated[-1]

    def hold(self, text: str) -> str:
        name = self.temporary()
        self.emit(f"{name} = {text}")
        return name

    def cache(self) -> str:
        """A variable that remembers an object from one round of a loop to the next."""
        name = self.temporary()
        self.frame.start[name] = "$state"
        return name

    def rare(self, usual: str) -> str:
        """A temporary that starts with its usual value, so that a loop need not carry it."""
        name = self.temporary()
        if self.frame.loops:
            self.frame.start[name] = usual
        return name

    def settle(self, label: Label, lookups: bool = True) -> Label:
        """Evaluates a label now, so that no later assignment changes it."""
        now = tuple(term for term in label if lookups or not is_lookup(term))
        if now in (PUBLIC, SECRET) or (len(now) == 1 and re.fullmatch(r"\$t\d+", now[0])):
            return label
        name = self.rare("False")
        self.define(name, spelled(now))
        return (name, *(term for term in label if term not in now))

    def bounded(self, label: Label) -> Label:
        return self.settle(label) if len(label) > MOST_TERMS else label

    def pin(self, value: Value) -> Value:
        is_name = value.text.isidentifier() and value.text not in ("None", "True", "False")
        text = self.hold(value.text) if is_name or value.text.startswith("$n") else value.text
        return Value(text, self.settle(value.label), value.kind)

    def returned(self, call: str, kind: str = "") -> Value:
        """The result of a call that leaves its label in the register."""
        value, label = self.hold(call), self.temporary()
        self.define(label, "$state.out")
        return Value(value, (label,), kind)

    def is_marked(self, watched: str) -> str:
        """A term that looks a list's mark up, but only once while the marks stay as they are."""
        last, epoch, answer = self.cache(), self.temporary(), self.temporary()
        return (
            f"({answer} if {watched} is {last} and {epoch} == $state.epoch else "
            f"({answer} := ({epoch} := $state.epoch) > 0 and $id({last} := {watched}) in $MARKS))"
        )

    def finish(self) -> tuple[str, list[int]]:
        """The text, and the line of the source that each of its lines came from."""
        live = self._live()
        kept = [line for line in self.lines if not line.defines or line.defines in live]
        texts, origins = [], []
        for line, following in zip(kept, [*kept[1:], None], strict=True):
            is_empty = line.text.endswith(":") and not (following and following.depth > line.depth)
            texts.append(" " * line.depth + line.text + (" pass" if is_empty else ""))
            origins.append(line.origin)
        return "\n".join(texts).replace("$", PREFIX), origins

    def _live(self) -> set[str]:
        definitions: dict[str, list[str]] = {}
        pending = []
        for line in self.lines:
            if line.defines:
                definitions.setdefault(line.defines, []).append(line.text)
            else:
                pending.append(line.text)
        live: set[str] = set()
        while pending:
            found = set(_OWN_NAME.findall("\n".join(pending))) - live
            live |= found
            pending = [text for name in found for text in definitions.get(name, ())]
        return live
