"""Runs a script's modules as the `python` command would, and reports how they end."""

from __future__ import annotations

import atexit
import sys

from ..tracker.state import LINES_PER_FILE, PUBLIC, LeakError, place_of, state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..main import Runtime


def launch(runtime: Runtime) -> int:
    server = runtime.open(as_main=True)
    if runtime.role == "trace":
        from .trace import Trace

        runtime.trace = Trace(server.program, runtime.natives.write)
    status = 0
    try:
        server.program.load(0)
        server.bridge.settle(outermost=True, is_last=True)
    except BaseException as error:
        if runtime.trace:
            runtime.trace.ended_by(error)
        state.flow = PUBLIC
        status = _report(error)
    state.flow = PUBLIC
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    runtime.flush()
    return status


def _report(error: BaseException) -> int:
    sys.stdout.flush()
    if isinstance(error, SystemExit):
        if error.code is None or isinstance(error.code, int):
            return (error.code or 0) & 0xFF
        print(error.code, file=sys.stderr)
    elif isinstance(error, LeakError):
        print(f"LeakError: {error}", file=sys.stderr)
    else:
        print("Traceback (most recent call last):", *_frames(error), sep="\n", file=sys.stderr)
        kind = type(error)
        module = "" if kind.__module__ in ("builtins", "__main__") else kind.__module__ + "."
        message = str(error)
        print(module + kind.__qualname__ + (message and ": " + message), file=sys.stderr)
    return 1


def _frames(error: BaseException) -> list[str]:
    """The script's own frames."""
    lines, link = [], error.__traceback__
    while link is not None:
        code = link.tb_frame.f_code
        file, line = code.co_filename, link.tb_lineno
        if place := place_of(link.tb_frame, line):
            file, line = state.files[place // LINES_PER_FILE], place % LINES_PER_FILE
        if file in state.files and (not place or code.co_name != "<module>"):
            name = "<module>" if code.co_name.startswith("_c_") else code.co_name
            lines.append(f'  File "{file}", line {line}, in {name}')
        link = link.tb_next
    return lines
