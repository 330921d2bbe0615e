"""Hands log records to the side on which the script configures `logging`."""

from __future__ import annotations

import sys

from ..tracker.state import LINES_PER_FILE, PREFIX, place_of, state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

    from .bridge import Bridge
    from .side import Side


def _logging() -> Any:
    """With an import statement here, every image would hold the module."""
    return __import__("logging")


def find_script_lines() -> None:
    """Records then name the script's line, and not that of the tracker's call."""

    def find_caller(*arguments: object, **keywords: object) -> tuple[str, int, str, None]:
        frame: FrameType | None = sys._getframe()
        while frame is not None and not place_of(frame, frame.f_lineno):
            frame = frame.f_back
        file, line = divmod(place_of(frame, frame.f_lineno) if frame else 0, LINES_PER_FILE)
        name = frame.f_code.co_name if frame else PREFIX
        return state.files[file], line, "<module>" if name.startswith(PREFIX) else name, None

    _logging().Logger.findCaller = find_caller


def send(bridge: Bridge) -> None:
    """Each record crosses, since only the other side knows the levels."""
    logging = _logging()

    def emit(handler: object, record: Any) -> None:
        error = record.exc_info and logging.Formatter().formatException(record.exc_info)
        texts = [record.name, record.getMessage(), record.pathname, record.funcName, error or ""]
        bridge.ask(["log", int(record.levelno), record.lineno, *texts])

    logging.root.addHandler(type("Sender", (logging.Handler,), {"emit": emit})())
    logging.root.setLevel(logging.NOTSET)


def take(side: Side, level: int, line: int, *texts: str) -> None:
    logging = _logging()
    name, message, path, function, error = texts
    # The nearest logger that exists, so that the host cannot fill the enclave with new ones.
    known, owner = logging.root.manager.loggerDict, name
    while owner and not isinstance(known.get(owner), logging.Logger):
        owner = owner.rpartition(".")[0]
    logger = known[owner] if owner else logging.root
    if name == "root" and not logging.root.handlers:
        side.call(logging.basicConfig, [], {})  # as logging.info and its like do
    if logger.isEnabledFor(level):
        record = logging.LogRecord(name, level, path, line, message, (), None, function)
        record.exc_text = error
        side.call(logger.handle, [record], {})
