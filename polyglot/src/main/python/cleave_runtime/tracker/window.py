"""The boundary between rewritten code and the code that it cannot see into."""

from __future__ import annotations

from .marks import deep, has_mark, mark
from .state import PREFIX, PUBLIC, SECRET, state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# An exception's field, set once its label is settled: whether a library made it from a secret.
WITHHELD = PREFIX + "withheld"


def judge(error: BaseException, secret_operands: bool) -> bool:
    """Labels an exception where tracked code first meets it, and returns its label."""
    fields = error.__dict__
    if WITHHELD not in fields:
        fields[WITHHELD] = secret_operands
        if secret_operands:
            mark(error)
    return has_mark(error)


class Tracking:
    """Closes the open window, if there is one, for the time of a block."""

    flow = SECRET

    def __enter__(self) -> None:
        self.outer, state.flow = state.flow, self.flow

    def __exit__(self, *error: object) -> None:
        state.flow = self.outer


class Importing(Tracking):
    """A window for an import, which has no operands."""

    flow = PUBLIC


def within(flow: int, action: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Runs untracked code, which starts with one label and gathers those of its callbacks."""
    outer = state.flow
    state.flow = flow
    try:
        return action(*args, **kwargs)
    except BaseException as error:
        judge(error, state.flow == SECRET)
        raise
    finally:
        state.out = state.flow == SECRET
        state.flow = outer


def leave(flow: int, label: bool, value: object) -> None:
    """Hands a value to the untracked code that called, or that resumed a generator."""
    state.flow = SECRET if label or (flow == PUBLIC and deep(value)) else flow
