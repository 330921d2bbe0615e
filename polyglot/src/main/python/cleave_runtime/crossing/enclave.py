"""The enclave's side: all that leaves is checked, and the host may do only what its code does."""

from __future__ import annotations

from types import FunctionType, GeneratorType, MethodType

from ..tracker.attributes import GLOBAL_LABEL, assign, attribute, invoke
from ..tracker.calls import Arguments, call
from ..tracker.marks import (
    CLASSES,
    DECLARED,
    FIELDS,
    MARKS,
    Remote,
    deep,
    fields_of,
    has_mark,
    is_tracked,
    marked,
    secret_field,
)
from ..tracker.operators import text
from ..tracker.state import PLACES, SECRET, leak, raised_at, spelled, state, stop
from ..tracker.views import Cursor, View
from ..tracker.window import WITHHELD, judge
from .kinds import require
from .side import Side, Withheld
from .tape import Uncrossable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NOTE = "the message is withheld, since it was made from a secret"


class Enclave(Side):
    def owns(self, kind: type) -> bool:
        return kind in CLASSES

    def class_members(self, kind: type) -> dict[str, Any]:
        bases = [base for base in kind.__mro__[::-1] if base in CLASSES]
        return {name: member for base in bases for name, member in vars(base).items()}

    def describe(self, item: Any) -> Any:
        """Only what the script itself has made may be referred to."""
        function = item.__func__ if type(item) is MethodType else item
        if type(function).__module__ == "functools":
            function = getattr(function, "__wrapped__", getattr(function, "func", None))
        if not (
            is_tracked(function)
            or (type(item) in CLASSES and not isinstance(item, type))
            or isinstance(item, (Cursor, Remote))
            or (type(item) is GeneratorType and item.gi_code.co_filename in PLACES)
        ):
            if deep(item):
                raise Withheld
            raise Uncrossable(type(item).__name__)
        return super().describe(item)

    def inspect(self, item: object) -> None:
        if isinstance(item, BaseException) and item.__dict__.get(WITHHELD):
            return
        if has_mark(item) and not isinstance(item, type) or (type(item) is View and marked(item)):
            raise Withheld

    def was_written(self, item: object) -> bool:
        key = id(item)
        return MARKS[key] != DECLARED if key in MARKS else key in FIELDS

    def message_of(self, error: BaseException) -> tuple[str, bool]:
        if error.__dict__.get(WITHHELD):
            return f"{spelled(raised_at(error))}: {NOTE}", False
        try:
            message = text(error, False, "s")
        except Exception:
            raise Withheld from None
        if state.out:
            raise Withheld
        return message, True

    def before_asking(self) -> None:
        if state.flow == SECRET:
            raise Withheld

    def withheld(self, way: str, place: int = 0) -> None:
        leak(way, place)

    def fail(self, reason: str) -> None:
        stop(reason)

    def _public(self, value: Any) -> Any:
        if state.out:
            raise Withheld
        return value

    def _run(self, action: Any, *arguments: Any) -> Any:
        try:
            return action(*arguments)
        except BaseException as error:
            judge(error, not _is_about_arguments(error))
            raise

    def call(self, function: Any, arguments: list[Any], keywords: dict[str, Any]) -> Any:
        given = Arguments(tuple(arguments), 0, keywords)
        return self._public(self._run(call, function, False, given))

    def invoke(self, owner: Any, name: str, arguments: list[Any], keywords: dict[str, Any]) -> Any:
        given = Arguments(tuple(arguments), 0, keywords)
        return self._public(self._run(invoke, owner, False, name, given))

    def _require_member(self, owner: Any, name: str) -> None:
        is_class = isinstance(owner, type)
        kind = owner if is_class else type(owner)
        require(
            kind in CLASSES and not (name.startswith("__") and name.endswith("__")),
            "a member that is not the script's own",
        )
        members = self.class_members(kind)
        # With a bare method the host could pass an object of another class for `self`.
        is_bare = is_class and type(members.get(name)) is FunctionType
        require(not is_bare, "a method of a class without an instance")
        is_own = name in members or (not is_class and name in fields_of(owner))
        if not is_own and (hasattr(kind, name) or "__getattr__" not in members):
            raise AttributeError(f"'{kind.__name__}' object has no attribute '{name}'")

    def get(self, owner: Any, name: str) -> Any:
        require(self.may_use(name), "a member that its code does not name")
        self._run(self._require_member, owner, name)
        return self._public(self._run(attribute, owner, False, name))

    def set(self, owner: Any, name: str, value: object) -> None:
        require(self.may_use("set:" + name), "a member that its code does not assign")
        kind = owner if isinstance(owner, type) else type(owner)
        require(
            kind in CLASSES
            and not name.startswith("__")
            and not self.is_method(getattr(kind, name, None)),
            "a member that is not a field of the script's own",
        )
        allowed = self.program.bundle["setters"].get(name)
        require(
            allowed is None or not {*allowed}.isdisjoint(self.program.lineage(kind)),
            "a field that its code assigns only on objects of another class",
        )
        require(not secret_field(owner, name), "a new value for a secret field")
        self._run(assign, owner, False, name, value, False)

    def variable(self, module: int, name: str) -> Any:
        value = self._run(super().variable, module, name)
        state.out = vars(self.program.modules[module]).get(GLOBAL_LABEL + name, False)
        return self._public(value)

    def enter(self) -> Any:
        saved = (state.flow, state.stopped)
        state.flow, state.stopped = SECRET, None
        return saved

    def leave(self, saved: Any) -> str | None:
        reason = state.stopped
        state.flow, state.stopped = saved
        return reason


def _is_about_arguments(error: BaseException) -> bool:
    """Whether an exception that no tracked code has seen came from the host's own request."""
    return isinstance(error, (TypeError, AttributeError, NameError))
