"""What one side lets the other do. The enclave's subclass adds the labels and the refusals."""

from __future__ import annotations

import sys
from types import FrameType, FunctionType, MethodType

from ..tracker.marks import Remote, fields_of
from ..tracker.state import LeakError, state
from ..tracker.tables import PROTOCOLS
from .kinds import require
from .tape import Uncrossable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..program import Program

ITERATOR_METHODS = ("__iter__", "__next__", "close", "send", "throw")
FILE_METHODS = ("__enter__", "__exit__")


class Withheld(Exception):
    """A secret was found in a value on its way out."""


class Side:
    """A side that has no secrets."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.members = program.bundle.get("members")  # None for Java: all that is public

    def shared_classes(self) -> dict[type, int]:
        return self.program.shared

    def owns(self, kind: type) -> bool:
        return kind.__module__ in self.program.names

    def may_use(self, name: str) -> bool:
        if self.members is None:
            return name == "__call__" or not name.startswith("_")
        is_special = name.startswith("__") and name.endswith("__")
        return name in self.members and (not is_special or name in PROTOCOLS)

    def methods(self, item: object) -> list[str]:
        if hasattr(type(item), "__next__") and not self.owns(type(item)):
            return [name for name in (*ITERATOR_METHODS, *FILE_METHODS) if hasattr(item, name)]
        fields = fields_of(item)
        return [
            name
            for name, member in self.class_members(type(item)).items()
            if self.may_use(name) and name not in fields and self.is_method(member)
        ]

    def class_members(self, kind: type) -> dict[str, Any]:
        bases = [base for base in kind.__mro__[::-1] if base is not object]
        return {name: member for base in bases for name, member in vars(base).items()}

    def is_method(self, member: object) -> bool:
        return isinstance(member, (staticmethod, classmethod)) or (
            callable(member) and hasattr(type(member), "__get__")
        )

    def describe(self, item: object) -> Any:
        """What the other side needs to make a proxy: None for a function."""
        if isinstance(item, (FunctionType, MethodType, Remote)) or (
            callable(item) and not self.owns(type(item))
        ):
            return None
        if type(item).__name__ in ("module", "frame", "traceback"):
            raise Uncrossable(type(item).__name__)
        return [type(item).__name__, self.program.lineage(type(item)), self.methods(item)]

    def inspect(self, item: object) -> None:
        """Raises Withheld if the object itself is secret."""

    def was_written(self, item: object) -> bool:
        return False

    def message_of(self, error: BaseException) -> tuple[str, bool]:
        """An exception's message, and whether the rest of it may cross too."""
        return str(error), True

    def before_asking(self) -> None:
        """Raises Withheld if the arguments of a call to the other side have a secret label."""

    def withheld(self, way: str, place: int = 0) -> None:
        raise LeakError(way)

    def blame_reader(self, error: LeakError) -> LeakError:
        """Gives a refused read the line that asked for it, which only this side knows."""
        _, found, rest = str(error).partition(": a secret would leave the enclave through a ")
        frame: FrameType | None = sys._getframe()
        while frame is not None and frame.f_code.co_filename not in state.files:
            frame = frame.f_back
        if frame is None or not rest.startswith(("field", "module variable")):
            return error
        return LeakError(f"{frame.f_code.co_filename}:{frame.f_lineno}{found}{rest}")

    def fail(self, reason: str) -> None:
        """Ends a call that cannot behave as it would unsplit."""
        raise RuntimeError(reason)

    def call(self, function: Any, arguments: list[Any], keywords: dict[str, Any]) -> Any:
        return function(*arguments, **keywords)

    def invoke(self, owner: Any, name: str, arguments: list[Any], keywords: dict[str, Any]) -> Any:
        return getattr(owner, name)(*arguments, **keywords)

    def get(self, owner: Any, name: str) -> Any:
        require(self.may_use(name), "a member that its code does not name")
        return getattr(owner, name)

    def set(self, owner: Any, name: str, value: object) -> None:
        require(self.may_use("set:" + name), "a member that its code does not assign")
        setattr(owner, name, value)

    def variable(self, module: int, name: str) -> Any:
        namespace = vars(self.program.modules[module])
        if name not in namespace:
            raise NameError(f"name '{name}' is not defined")
        return namespace[name]

    def enter(self) -> Any:
        """Starts to serve a request, and returns what `leave` needs."""

    def leave(self, saved: Any) -> str | None:
        """Returns the reason for which the request must fail, if there is one."""
        return None
