"""Starts one side of a script, or all of it."""

from __future__ import annotations

import builtins
import sys
from _json import make_scanner
from types import ModuleType, SimpleNamespace

from .crossing import logs
from .crossing.bridge import Bridge
from .crossing.proxies import ClassStub, Loan, Stub
from .crossing.server import Server
from .crossing.side import Side
from .program import Part, Program
from .streams import Input, Stream
from .tracker.state import PUBLIC, LeakError, stop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = 1
# A tracked call may take several frames, where the script unsplit takes one.
FRAMES_PER_CALL = 4
NO_INPUT = "a script that Java calls has no standard input. Pass the text as an argument."


def parse_json(text: str) -> Any:
    """The module `json` would cost a second at each start, for the regular expressions in it."""
    options: Any = SimpleNamespace(
        strict=True,
        object_hook=None,
        object_pairs_hook=None,
        parse_float=float,
        parse_int=int,
        parse_constant=float,
        memo={},
    )
    return make_scanner(options)(text, 0)[0]


def _unchanged(value: object) -> object:
    return value


class Runtime:
    """What the embedder talks to."""

    def __init__(self, natives: Any) -> None:
        self.role = str(natives.role)
        self.bundle = parse_json(str(natives.bundle))
        if self.bundle["format"] != FORMAT:
            raise ValueError("the script was built by another version of Cleave. Build it again.")
        self.natives = natives
        self.tracks = self.role in ("enclave", "trace")
        self.streams = [Stream(natives.write, number, self.tracks) for number in (1, 2)]
        self.server: Server | None = None
        self.trace: Any = None
        sys.stdout, sys.stderr = self.streams
        sys.argv = [self.bundle["modules"][0]["file"], *map(str, natives.argv)]
        vars(builtins).update(exit=sys.exit, quit=sys.exit)
        api = sys.modules["cleave"] = ModuleType("cleave")
        vars(api).update(secret=_unchanged, declassify=_unchanged, trusted=_unchanged)
        vars(api).update(LeakError=LeakError)

    def flush(self) -> None:
        for stream in self.streams:
            stream.flush()

    def open(self, as_main: bool) -> Server:
        program = Program(self.bundle, as_main)
        side = Side(program)
        if self.tracks:
            side = _track(program)
        bridge = Bridge(side, self.natives.cross, self.flush)
        program.watch = bridge.watch.add_constant
        program.provide(
            {
                "stub": lambda unit, name: Stub(bridge, unit, name),
                "class_stub": lambda unit, name: ClassStub(bridge, unit, name),
            }
        )
        if self.role == "host":
            program.tell_enclave = lambda module, unit: bridge.ask(["run", module, unit])
        elif self.bundle["mode"] == "split":
            program.tell_host = lambda module: bridge.ask(["import", module])
            sys.stdin = Input(lambda size, is_line: bridge.ask(["read", size, is_line]))
        elif self.role == "enclave":
            sys.stdin = Input(lambda *_: stop(NO_INPUT))
        if self.tracks and self.bundle.get("logging"):
            logs.find_script_lines()
        if self.bundle.get("logging") == "sends":
            logs.send(bridge)
        for variable, name, stable in self.bundle["loans"]:
            program.provide({f"v{variable}": Loan(bridge, variable, name, stable)})
        self.server = Server(bridge)
        return self.server

    def main(self) -> int:
        from .outside.launch import launch

        return launch(self)

    def serve(self, tape: str | bytes) -> bytes:
        return (self.server or self.open(self.bundle["mode"] == "split")).serve(tape)

    def events(self) -> str:
        return str(self.trace.events()) if self.trace else ""


def _track(program: Program) -> Side:
    from .crossing.enclave import Enclave
    from .tracker.attributes import GLOBAL_LABEL, MODULES
    from .tracker.helpers import HELPERS
    from .tracker.window import Tracking, within

    sys.setrecursionlimit(sys.getrecursionlimit() * FRAMES_PER_CALL)
    program.provide(HELPERS)
    MODULES.update(program.names)
    for part in program.parts:
        for name, label in part.described["labels"].items():
            vars(part.module)[GLOBAL_LABEL + name] = label
    run_tracked = program.run_step

    def run_step(part: Part, step: dict[str, Any]) -> None:
        """What is not rewritten, such as an import, runs in a window."""
        if "lines" in step:
            with Tracking():
                run_tracked(part, step)
        else:
            within(PUBLIC, run_tracked, part, step)

    program.run_step = run_step
    return Enclave(program)


def start(natives: Any) -> Runtime:
    return Runtime(natives)
