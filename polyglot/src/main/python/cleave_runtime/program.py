"""A bundle's modules, each of which runs its steps once and in order."""

from __future__ import annotations

import sys
from types import ModuleType

from .crossing.kinds import require
from .tracker.state import LINES_PER_FILE, PLACES, PREFIX, state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Step = dict[str, Any]

POSTPONED_ANNOTATIONS = 0x1000000


class Part:
    """A module, and how far it has run."""

    def __init__(self, number: int, described: dict[str, Any], as_main: bool) -> None:
        self.number = number
        self.described = described
        name = "__script__" if number == 0 and not as_main else described["name"]
        self.module = ModuleType(name, described["doc"])
        self.module.__file__, self.module.__package__ = described["file"], described["package"]
        self.steps = [step for step in described["steps"] if as_main or not step["guarded"]]
        self.done = 0
        self.started = False
        self.running = False
        self.failed = False


class Program:
    def __init__(self, bundle: dict[str, Any], as_main: bool) -> None:
        """Unless it runs `as_main`, the first module is named `__script__`."""
        self.bundle = bundle
        self.parts = [Part(at, it, as_main and at == 0) for at, it in enumerate(bundle["modules"])]
        self.modules = [part.module for part in self.parts]
        self.names = {module.__name__: module for module in self.modules}
        self.classes: dict[int, type] = {}
        self.shared: dict[type, int] = {}
        self.run_step: Callable[[Part, Step], None] = self.execute
        # Set on one side of a split: the host makes the enclave keep step, and runs its imports.
        self.tell_enclave: Callable[[int, int], object] | None = None
        self.tell_host: Callable[[int], object] | None = None
        self.watch: Callable[[str, object], None] = lambda name, value: None
        state.files = [described["file"] for described in bundle["modules"]]
        for name, module in self.names.items():
            parent, _, child = name.rpartition(".")
            if parent:
                setattr(self.names[parent], child, module)
        self.provide({"modules": tuple(self.modules), "load": self.load})

    def provide(self, names: dict[str, Any]) -> None:
        """Gives every module the runtime's helpers, under names that no script may use."""
        for module in self.modules:
            vars(module).update({PREFIX + name: value for name, value in names.items()})

    def execute(self, part: Part, step: Step) -> None:
        code, name = step["code"], part.described["file"]
        if "lines" in step:
            name = f"<{name}, unit {step['unit']}>"
            PLACES[name] = [part.number * LINES_PER_FILE + line for line in step["lines"]]
        else:
            code = "\n" * (step["line"] - 1) + code
        state.place = part.number * LINES_PER_FILE + step["line"]
        flags = POSTPONED_ANNOTATIONS if step.get("postponed") else 0
        try:
            exec(compile(code, name, "exec", flags, dont_inherit=True), vars(part.module))
        except AttributeError:
            if not step.get("optional"):
                raise
        for constant in step.get("constants", ()):
            self.watch(constant, vars(part.module).get(constant))
        for variable, variable_name in step.get("classes", ()):
            kind = vars(part.module).get(variable_name)
            if isinstance(kind, type):
                self.classes[step["unit"]] = kind
                if variable is not None:
                    self.shared[kind] = variable

    def load(self, number: int, in_cycle: bool = False, is_late: bool = False) -> None:
        """Imports a module. Only in a cycle of imports may it be left unfinished."""
        if is_late and self.tell_host and not self.parts[number].started:
            self.tell_host(number)
        part = self.parts[number]
        if part.failed and not part.running:
            raise ImportError(f"the module {part.module.__name__} failed when it first ran")
        if not part.running and not (in_cycle and part.started):
            self._run_to(part, len(part.steps))

    def advance(self, number: int, unit: int) -> None:
        """Runs a module up to a unit. None is repeated, and none skipped by making it fail."""
        require(0 <= number < len(self.parts), "the number of no module")
        part = self.parts[number]
        units = [-1, *(step["unit"] for step in part.steps)]
        require(unit in units and not part.failed, "a request to run a statement out of its turn")
        self._run_to(part, units.index(unit))

    def _run_to(self, part: Part, end: int) -> None:
        if not part.started:
            part.started = True
            sys.modules[part.module.__name__] = part.module
            if self.tell_enclave and part.described["announced"]:
                self.tell_enclave(part.number, -1)
        part.running = part.failed = True
        try:
            while part.done < end:
                step = part.steps[part.done]
                part.done += 1
                tell = self.tell_enclave if step.get("advance") else None
                if tell and not step.get("after"):
                    tell(part.number, step["unit"])
                if step["code"]:
                    self.run_step(part, step)
                if tell and step.get("after"):
                    tell(part.number, step["unit"])
            part.failed = state.stopped is not None
        finally:
            part.running = False

    def lineage(self, kind: type) -> list[int]:
        return [unit for unit, base in self.classes.items() if base in kind.__mro__]
