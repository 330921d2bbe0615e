"""The tracker's registers, and the way in which a leak stops a call."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType

# The values of `flow`. A library that is MOVING values does not look inside them.
PUBLIC, SECRET, MOVING = 0, 1, 2

# A tracked function takes the labels of its arguments in two hidden keyword parameters: a mask
# with a bit for each position, and the names of the secret keywords. Other callers pass neither.
PREFIX = "_c_"
MASK, NAMED = PREFIX + "m", PREFIX + "k"
ALL_SECRET, NO_LABELS = -1, -2

# A place is a file's index and a line, in one small integer.
LINES_PER_FILE = 1 << 20


class LeakError(Exception):
    """A secret would have left the enclave."""

    __module__ = "cleave"


class State:
    def __init__(self) -> None:
        self.flow = SECRET
        self.out = False
        self.parts = 0  # a bit for each secret element of the tuple that was returned last
        self.place = 0  # of the latest return
        self.epoch = 1  # changes with the marks, so that a loop may remember them until then
        self.arguments: list[list[object]] = []  # for each open request, what may be copied back
        self.stopped: str | None = None
        self.warn: Callable[[int, str], None] | None = None  # a trace warns and goes on
        self.files: list[str] = []


state = State()

# For each piece of rewritten code, by its file name, the place that each of its lines came from.
PLACES: dict[str, list[int]] = {}


def place_of(frame: FrameType, line: int) -> int:
    places = PLACES.get(frame.f_code.co_filename)
    return places[min(max(line, 1), len(places)) - 1] if places else 0


def current_place() -> int:
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        if place := place_of(frame, frame.f_lineno):
            return place
        frame = frame.f_back
    return state.place


def raised_at(error: BaseException) -> int:
    """The innermost line of the script that an exception came through."""
    place, link = 0, error.__traceback__
    while link is not None:
        place = place_of(link.tb_frame, link.tb_lineno) or place
        link = link.tb_next
    return place or state.place


def spelled(place: int) -> str:
    return f"{state.files[place // LINES_PER_FILE]}:{place % LINES_PER_FILE}"


def stop(reason: str, place: int = 0) -> None:
    """Fails the running call, even if the script catches the exception."""
    place = place or current_place()
    message = f"{spelled(place)}: {reason}"
    if state.warn is not None:
        state.warn(place, message)
        return
    state.stopped = state.stopped or message
    raise LeakError(message) from None


def leak(way: str, place: int = 0) -> None:
    stop(
        f"a secret would leave the enclave through {way}. "
        "Pass it through declassify if it may be seen.",
        place,
    )


def refuse(what: str) -> None:
    """Stops reflection that the build could not see. A trace runs it, as the host may."""
    if state.warn is None:
        stop(f"{what} cannot be tracked inside the enclave. Use it in code that has no secrets.")
