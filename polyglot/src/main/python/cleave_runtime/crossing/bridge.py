"""Asks the other side for things, and keeps copies in step with their originals."""

from __future__ import annotations

from _codecs import latin_1_encode

from ..tracker.state import LeakError
from . import kinds
from .kinds import Malformed, require
from .objects import Objects
from .side import Withheld
from .tape import Reader, Uncrossable, Writer
from .watch import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .proxies import Loan
    from .side import Side


def as_bytes(tape: str | bytes) -> bytes:
    """Java hands a tape over as a string of one character for each byte."""
    return latin_1_encode(tape)[0] if isinstance(tape, str) else tape


def uncrossable(error: Uncrossable) -> str:
    return (
        f"a value of the class {error} cannot cross between the host and the enclave. "
        "Pass plain data, a function, or an object of one of the script's classes."
    )


def only_a_copy(name: str) -> str:
    return (
        f"{name} lives on the other side, and only a copy of it was changed. "
        "Change it in a function of the side that owns it."
    )


class Snapshot:
    """The mutable objects that came on a tape, with what each held then."""

    def __init__(self, objects: Objects, copied: list[Any], skipped: list[Any]) -> None:
        envelope = {id(item) for item in skipped}
        self.entries = [
            (at, item, item[:] if type(item) is list else kinds.contents(item))
            for at, item in enumerate(copied)
            if (type(item) is list or objects.is_mutable(item)) and id(item) not in envelope
        ]

    def changes(self, side: Side) -> list[Any]:
        """The index and the new contents of each that has changed."""
        changes = []
        for at, item, before in self.entries:
            # To send only what differs would tell the host whether it had guessed the secret.
            if side.was_written(item):
                raise Withheld
            after = item if type(item) is list else kinds.contents(item)
            if not kinds.same(before, after):
                side.inspect(item)
                changes.append([at, after[:]])
        return changes


class Bridge:
    def __init__(self, side: Side, cross: Callable[[bytes], Any], flush: Callable[[], None]):
        self.side = side
        self.cross = cross
        self.flush = flush
        self.to_java = side.program.bundle["mode"] != "split"
        self.objects = Objects(self)
        self.watch = Watch(self.objects.is_mutable, side.was_written)
        self.depth = 0
        self.borrowed: list[tuple[str, Loan | None, Snapshot]] = []

    def apply(self, target: Any, name: str | None, arguments: Any, keywords: Any) -> Any:
        if not self.to_java:
            return self.ask(["apply", target, name, list(arguments), keywords])
        if keywords:
            raise TypeError("a callback from Java takes no keyword arguments")
        return self.ask(["call", target, list(arguments)])

    def get(self, target: Any, name: str) -> Any:
        self._check(self.side.before_asking)
        return self.borrow(["get", target, name], f"the field {name}", None)

    def ask(self, request: list[Any]) -> Any:
        self._check(self.side.before_asking)
        self.settle(False)
        return self._exchange(request)[0]

    def borrow(self, request: list[Any], name: str, loan: Loan | None) -> Any:
        """Gets a copy of something that stays on the other side, where no change would reach."""
        if loan is None:
            self.settle(False)  # a property may run, and assign variables
        try:
            value, reply, copied = self._exchange(request)
        except LeakError as error:
            raise self.side.blame_reader(error) from None
        snapshot = Snapshot(self.objects, copied, [reply, *reply[2:]])
        if loan or snapshot.entries:
            self.borrowed.append((name, loan, snapshot))
        return value

    def settle(self, outermost: bool, is_last: bool = False) -> None:
        """Forgets the copies that the other side may outdate, and fails if one was changed."""
        borrowed, self.borrowed = self.borrowed, []
        changed = None
        for entry in borrowed:
            name, loan, snapshot = entry
            if loan and loan.stable and not outermost:
                self.borrowed.append(entry)
                continue
            if loan:
                loan.fresh, loan.value = False, None
            try:
                changed = name if snapshot.changes(self.side) else changed
            except Withheld:
                changed = name
            if not loan and not changed:
                self.watch.add_field(only_a_copy(name), [it for _, it, _ in snapshot.entries])
        if complaint := only_a_copy(changed) if changed else self.watch.complaint(is_last):
            self.side.fail(complaint)

    def _check(self, action: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return action(*arguments)
        except Withheld:
            pass
        except Uncrossable as error:
            self.side.fail(uncrossable(error))
        self.side.withheld("a call to the host")

    def _exchange(self, request: list[Any]) -> tuple[Any, list[Any], list[Any]]:
        if not self.to_java and (release := self.objects.collected()):
            self.cross(Writer(self.objects).tape(release))
        writer = Writer(self.objects)
        tape = self._check(writer.tape, request)
        self.flush()
        self.depth += 1
        try:
            answer = as_bytes(self.cross(tape))
        finally:
            self.depth -= 1
        reader = Reader(self.objects, answer, writer.copied)
        try:
            reply = reader.tape()
            self._check_reply(reply)
            for at, parts in reply[2] if len(reply) > 2 and not self.to_java else ():
                require(at >= 0 and self.objects.is_mutable(writer.copied[at]), "no such argument")
                require(type(parts) is list, "a change without contents")
                kinds.fill(writer.copied[at], parts)
        except Exception as error:
            reason = error if isinstance(error, Malformed) else "a reply that cannot be read"
            self.side.fail(f"the other side sent {reason}.")
        if reply[0] == "value":
            return reply[1], reply, reader.copied
        raise LeakError(reply[1]) if reply[0] == "stopped" else reply[1]

    def _check_reply(self, reply: Any) -> None:
        expected = {"value": object, "thrown": BaseException, "stopped": str}
        require(
            type(reply) is list and isinstance(reply[1], expected[reply[0]]),
            "a reply that cannot be read",
        )
