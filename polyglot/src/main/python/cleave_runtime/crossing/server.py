"""Answers the other side's requests, which may be any tapes in any order."""

from __future__ import annotations

import sys

from ..tracker.marks import Remote, has_mark
from ..tracker.state import PREFIX, LeakError, raised_at, state
from . import logs
from .bridge import Bridge, Snapshot, as_bytes, uncrossable
from .kinds import Malformed, require
from .side import Withheld
from .tape import Reader, Uncrossable, Writer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The types of each request's operands. A target is a unit's number, or an object that was lent.
BETWEEN_SIDES: dict[str, tuple[Any, ...]] = {
    "run": (int, int),
    "import": (int,),
    "apply": (object, (str, type(None)), list, dict),
    "get": (object, str),
    "set": (object, str, object),
    "fetch": (int,),
    "release": (list, list),
    "read": (int, bool),
    "log": (int, int, str, str, str, str, str),
}
FROM_JAVA: dict[str, tuple[Any, ...]] = {
    "export": (str, list),
    "call": (object, list),
    "invoke": (object, str, list),
    "release": (list,),
}
WAYS = {"fetch": "a module variable", "get": "a field"}


class Server:
    def __init__(self, bridge: Bridge) -> None:
        self.bridge = bridge
        self.side = bridge.side
        self.objects = bridge.objects
        self.program = bridge.side.program

    def serve(self, tape: str | bytes) -> bytes:
        saved = self.side.enter()
        reason, reply = None, b""
        try:
            reply = self._answer(as_bytes(tape))
        except LeakError as error:
            reason = state.stopped or (str(error) if not has_mark(error) else "a call was stopped")
        except Malformed as error:
            reason = f"a request was refused: the other side sent {error}."
        except BaseException:
            # Nothing is known of this exception, so none of it is shown.
            reason = "a request was refused: it could not be read, or its answer written."
        if reason:
            self._forget()
        reason = self.side.leave(saved) or reason
        self.bridge.flush()
        return Writer(self.objects).tape(["stopped", reason]) if reason else reply

    def _forget(self) -> None:
        try:
            self.bridge.settle(self.bridge.depth == 0)
        except (LeakError, RuntimeError):
            pass  # the call has failed already

    def _answer(self, tape: bytes) -> bytes:
        reader = Reader(self.objects, tape)
        request = reader.tape()
        require(type(request) is list and request and type(request[0]) is str, "no request")
        name, *operands = request
        types = (FROM_JAVA if self.bridge.to_java else BETWEEN_SIDES).get(name)
        require(
            types is not None
            and len(types) == len(operands)
            and all(map(isinstance, operands, types)),
            "an unknown request",
        )
        known = [] if self.bridge.to_java else reader.copied
        snapshot = Snapshot(
            self.objects, known, [request, *operands[2:]] if name == "apply" else []
        )
        way, place = WAYS.get(name, "a result"), 0
        state.arguments.append(known)
        try:
            try:
                outcome = ["value", getattr(self, "_" + name)(*operands)]
            except (Malformed, Withheld):
                raise
            except BaseException as error:
                place = raised_at(error)
                way = "the exit status" if isinstance(error, SystemExit) else "an exception"
                outcome = ["thrown", error]
            finally:
                state.arguments.pop()
            place = place or state.place
            if state.stopped:
                raise LeakError(state.stopped)
            self.bridge.settle(self.bridge.depth == 0)
            writer = Writer(self.objects, known)
            return self._reply(writer, outcome, snapshot, place)
        except Withheld:
            pass
        except Uncrossable as error:
            self.side.fail(uncrossable(error))
        self.side.withheld(way, place or state.place)
        raise AssertionError

    def _reply(self, writer: Writer, outcome: list[Any], snapshot: Snapshot, place: int) -> bytes:
        """Writes the outcome before it looks for changes, so as to blame the right one."""
        writer.start_list(3)
        writer.write(outcome[0])
        writer.write(outcome[1])
        try:
            return writer.tape(snapshot.changes(self.side))
        except Withheld:
            self.side.withheld("an argument that is copied back", place)
            raise

    def _target(self, target: Any) -> Any:
        if type(target) is not int:
            require(id(target) in self.objects.handles, "a target that it was not given")
            return target
        where = self.program.bundle["called"].get(str(target))
        require(where, "the number of a function that its code does not call")
        state.place = where[2]
        return self.side.variable(*where[:2])

    def _run(self, module: int, unit: int) -> None:
        require(self.program.tell_host, "a request that only the enclave takes")
        self.program.advance(module, unit)

    def _import(self, module: int) -> None:
        require(self.program.tell_enclave, "a request that only the host takes")
        self.program.load(module)

    def _read(self, size: int, is_line: bool) -> str:
        require(self.program.tell_enclave, "a request that only the host takes")
        return str(sys.stdin.readline(size) if is_line else sys.stdin.read(size))

    def _log(self, level: int, line: int, *texts: str) -> None:
        require(self.program.bundle["logging"] == "takes", "a record that its code does not log")
        logs.take(self.side, level, line, *texts)

    def _apply(self, target: Any, name: str | None, arguments: Any, keywords: Any) -> Any:
        require(
            all(type(key) is str and not key.startswith(PREFIX) for key in keywords),
            "a keyword that is not allowed",
        )
        owner = self._target(target)
        if name is None:
            is_instance = type(target) is not int and self.side.owns(type(owner))
            require(not is_instance, "a call of an object that is no function")
            return self.side.call(owner, arguments, keywords)
        require(
            not isinstance(owner, (type, Remote)) and name in self.side.methods(owner),
            "a method that its code does not name",
        )
        if name == "__exit__" and len(arguments) == 3 and arguments[1] is not None:
            arguments = [type(arguments[1]), arguments[1], None]
        return self.side.invoke(owner, name, arguments, keywords)

    def _get(self, target: Any, name: str) -> Any:
        return self.side.get(self._target(target), name)

    def _set(self, target: Any, name: str, value: object) -> None:
        self.side.set(self._target(target), name, value)

    def _fetch(self, variable: int) -> Any:
        where = self.program.bundle["fetched"].get(str(variable))
        require(where, "the number of a variable that its code does not read")
        state.place = where[2]
        return self.side.variable(*where[:2])

    def _release(self, handles: list[Any], counts: list[Any] | None = None) -> None:
        self.objects.release(handles, counts)

    def _export(self, name: str, arguments: list[Any]) -> Any:
        where = self.program.bundle["exports"].get(name)
        require(where, "the name of a function that the script does not export")
        self.program.load(0)
        state.place = where[2]
        return self.side.call(self.side.variable(*where[:2]), arguments, {})

    def _call(self, target: Any, arguments: list[Any]) -> Any:
        require(type(target) is not int, "a target that it was not given")
        name = "__call__" if self.side.owns(type(target)) else None
        return self._apply(target, name, arguments, {})

    def _invoke(self, target: Any, name: str, arguments: list[Any]) -> Any:
        require(type(target) is not int, "a target that it was not given")
        return self._apply(target, name, arguments, {})
