"""`sys.stdout` and `sys.stderr`, which write through the embedder, and `sys.stdin` inside."""

from __future__ import annotations

from .tracker.marks import Opaque
from .tracker.state import SECRET, leak, state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable


class Stream(Opaque):
    """Inside, and under a trace, it is an exit: it writes nothing for code that has a secret."""

    is_exit = True
    encoding = "utf-8"
    errors = "strict"
    closed = False

    def __init__(self, write: Callable[[int, str], object], number: int, checks: bool) -> None:
        self._write = write
        self._number = number
        self._checks = checks
        self._pending = ""
        self.name = "<stdout>" if number == 1 else "<stderr>"

    @property
    def buffer(self) -> Bytes:
        return Bytes(self)

    def write(self, text: str) -> int:
        if self._checks and state.flow == SECRET:
            leak("sys." + self.name.strip("<>"))
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._pending += text
        if "\n" in text:
            self.flush()
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        if self._pending:
            text, self._pending = self._pending, ""
            self._write(self._number, text)

    def fileno(self) -> int:
        return self._number

    def isatty(self) -> bool:
        return False

    def reconfigure(self, **settings: object) -> None:
        """The encoding is always UTF-8, and each line is flushed."""


class Input(Opaque):
    """Has the host read, which therefore sees and chooses the text."""

    name = "<stdin>"
    encoding = "utf-8"
    errors = "strict"
    closed = False

    def __init__(self, read: Callable[[int, bool], object]) -> None:
        self._read = read

    def _text(self, size: int, is_line: bool) -> str:
        text = self._read(size, is_line)
        if type(text) is not str:
            raise OSError("the host's input is not text")
        return text

    def read(self, size: int = -1) -> str:
        return self._text(size, False)

    def readline(self, size: int = -1) -> str:
        return self._text(size, True)

    def readlines(self) -> list[str]:
        return list(self)

    def __iter__(self) -> Input:
        return self

    def __next__(self) -> str:
        if line := self.readline():
            return line
        raise StopIteration

    def isatty(self) -> bool:
        return False


class Bytes(Opaque):
    def __init__(self, stream: Stream) -> None:
        self._stream = stream

    def write(self, data: bytes) -> int:
        self._stream.write(bytes(data).decode("utf-8", "replace"))
        return len(data)

    def flush(self) -> None:
        self._stream.flush()
