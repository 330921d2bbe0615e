"""The byte layout of a value on its way between the sides. All numbers are little-endian."""

from __future__ import annotations

from _codecs import utf_16_le_decode, utf_16_le_encode
from _struct import Struct
from array import array

from . import kinds
from .kinds import require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .objects import Objects

(
    NONE, UNDEFINED, FALSE, TRUE, INT32, FLOAT64, BIG_INTEGER, STRING, BYTES, LIST, DICTIONARY,
    INT32_LIST, FLOAT64_LIST, BACK_REFERENCE, TYPED, SENDERS, RECEIVERS,
) = range(17)  # fmt: skip

SIZED, INTEGER, REAL, COUNT = Struct("<BI"), Struct("<Bi"), Struct("<Bd"), Struct("<I")
UNFINISHED = object()


class Uncrossable(Exception):
    """A value can be neither copied nor referred to. The message names only its class."""


class Writer:
    """Writes one tape. `known` are the objects of the request that it answers."""

    def __init__(self, objects: Objects, known: list[Any] | None = None) -> None:
        self.objects = objects
        self.known = known or []
        self.known_at: dict[int, int] | None = None
        self.out = bytearray()
        self.copied: list[Any] = []
        self.copied_at: dict[int, int] = {}
        self.unfinished: set[int] = set()

    def tape(self, value: object) -> bytes:
        self.write(value)
        return bytes(self.out)

    def start_list(self, count: int) -> None:
        """Starts a list whose elements the caller writes."""
        self.copied.append(None)
        self.out += SIZED.pack(LIST, count)

    def write(self, item: Any) -> None:
        kind, out = item.__class__, self.out
        if kind is int:
            if -0x80000000 <= item <= 0x7FFFFFFF:
                out += INTEGER.pack(INT32, item)
            else:
                data = item.to_bytes(item.bit_length() // 8 + 1, "big", signed=True)
                out += SIZED.pack(BIG_INTEGER, len(data)) + data
        elif kind is float:
            out += REAL.pack(FLOAT64, item)
        elif kind is str:
            data = utf_16_le_encode(item, "surrogatepass")[0]
            out += SIZED.pack(STRING, len(data) // 2) + data
        elif item is None or kind is bool:
            out.append(NONE if item is None else TRUE if item else FALSE)
        elif kind is bytes:
            self.copied.append(item)
            out += SIZED.pack(BYTES, len(item)) + item
        elif (key := id(item)) in self.copied_at:
            if key in self.unfinished:
                raise Uncrossable(f"{kind.__name__} that holds itself")
            out += SIZED.pack(BACK_REFERENCE, self.copied_at[key])
        elif kind is list and not self.known and type(item) is list:  # a short cut for rows
            self.objects.inspect(item)
            self.copied_at[key] = len(self.copied)
            self.copied.append(item)
            self._list(item)
        else:
            self._object(item)

    def _object(self, item: Any) -> None:
        if reference := self.objects.reference(item):
            tag, handle, description = reference
            self.out += SIZED.pack(tag, handle)
            if tag == SENDERS:
                self.write(description)
            return
        self.objects.inspect(item)
        self.copied_at[id(item)] = len(self.copied)
        self.copied.append(item)
        if self.known and self.known_at is None:
            self.known_at = {id(known): at for at, known in enumerate(self.known)}
        if self.known_at and id(item) in self.known_at:
            self._typed("argument", [self.known_at[id(item)]])
        elif type(item) is list:
            self._list(item)
        elif type(item) is dict:
            self.out += SIZED.pack(DICTIONARY, len(item))
            for pair in list(item.items()):
                self.write(pair[0])
                self.write(pair[1])
        else:
            kind, parts, mutable = self.objects.take_apart(item)
            if not mutable:
                self.unfinished.add(id(item))
            self._typed(kind, parts)
            self.unfinished.discard(id(item))

    def _list(self, items: list[Any]) -> None:
        first = type(items[0]) if items else None
        if (first is int or first is float) and _uniform(items, first):
            try:
                data = array("i" if first is int else "d", items).tobytes()
                self.out += SIZED.pack(INT32_LIST if first is int else FLOAT64_LIST, len(items))
                self.out += data
                return
            except OverflowError:
                pass
        self.out += SIZED.pack(LIST, len(items))
        for item in items[:]:
            self.write(item)

    def _typed(self, kind: str, parts: list[Any]) -> None:
        self.out += SIZED.pack(TYPED, len(kind)) + kind.encode() + COUNT.pack(len(parts))
        for part in parts:
            self.write(part)


def _uniform(items: list[Any], kind: type) -> bool:
    for item in items:
        if item.__class__ is not kind:
            return False
    return True


class Reader:
    """Reads one tape, which may be hostile. `known` are the objects of the request it answers."""

    def __init__(self, objects: Objects, data: bytes, known: list[Any] | None = None) -> None:
        self.objects = objects
        self.data = data
        self.known = known or []
        self.at = 0
        self.copied: list[Any] = []

    def tape(self) -> Any:
        value = self.read()
        require(self.at == len(self.data), "a tape with bytes after its value")
        return value

    def _take(self, size: int) -> bytes:
        start = self.at
        self.at += size
        require(self.at <= len(self.data), "a tape that ends too soon")
        return self.data[start : self.at]

    def _count(self) -> int:
        return int.from_bytes(self._take(4), "little")

    def read(self) -> Any:
        tag = self._take(1)[0]
        if tag <= TRUE:
            return None if tag <= UNDEFINED else tag == TRUE
        if tag == INT32:
            return int.from_bytes(self._take(4), "little", signed=True)
        if tag == FLOAT64:
            self._take(8)
            return REAL.unpack_from(self.data, self.at - 9)[1]
        count = self._count()
        if tag == STRING:
            return utf_16_le_decode(self._take(2 * count), "surrogatepass", True)[0]
        if tag == BIG_INTEGER:
            return int.from_bytes(self._take(count), "big", signed=True)
        if tag == BACK_REFERENCE:
            require(
                count < len(self.copied) and self.copied[count] is not UNFINISHED,
                "a reference to no earlier value",
            )
            return self.copied[count]
        if tag == SENDERS:
            return self.objects.proxy(count, self.read())
        if tag == RECEIVERS:
            return self.objects.own(count)
        return self._copy(tag, count)

    def _copy(self, tag: int, count: int) -> Any:
        index = len(self.copied)
        self.copied.append(UNFINISHED)
        item: Any
        if tag == BYTES:
            item = self._take(count)
        elif tag == INT32_LIST or tag == FLOAT64_LIST:
            numbers = array("i" if tag == INT32_LIST else "d")
            numbers.frombytes(self._take(count * numbers.itemsize))
            item = numbers.tolist()
        elif tag == LIST:
            item = self.copied[index] = []
            self._elements(item, count)
        elif tag == DICTIONARY:
            item = self.copied[index] = {}
            for _ in range(count):
                key = self.read()
                item[key] = self.read()
        else:
            require(tag == TYPED, "an unknown tag")
            item = self._typed(index, self._take(count).decode(), self._count())
        self.copied[index] = item
        return item

    def _elements(self, items: list[Any], count: int) -> None:
        while count > 0:
            tag = self.data[self.at] if self.at < len(self.data) else NONE
            if count > 1 and (tag == INT32_LIST or tag == FLOAT64_LIST):
                rows = self._rows(tag, count)
                items += rows
                count -= len(rows)
            else:
                items.append(self.read())
                count -= 1

    def _rows(self, tag: int, most: int) -> list[list[Any]]:
        """Reads the lists of numbers that come next, with one conversion for all of them."""
        numbers: array[Any] = array("i" if tag == INT32_LIST else "d")
        data, at, size, width = self.data, self.at, len(self.data), numbers.itemsize
        pieces, ends, total = [], [], 0
        for _ in range(most):
            if at + 5 > size or data[at] != tag:
                break
            count = data[at + 1] | data[at + 2] << 8 | data[at + 3] << 16 | data[at + 4] << 24
            start = at + 5
            at = start + count * width
            total += count
            pieces.append(data[start:at])
            ends.append(total)
        require(ends and at <= size, "a tape that ends too soon")
        numbers.frombytes(b"".join(pieces))
        flat, rows, start = numbers.tolist(), [], 0
        for end in ends:
            rows.append(flat[start:end])
            start = end
        self.at = at
        self.copied += rows
        return rows

    def _typed(self, index: int, kind: str, count: int) -> Any:
        if kind in kinds.MUTABLE or kind == "instance":
            size = 1 if kind == "instance" else kinds.header_size(kinds.MUTABLE[kind])
            require(count >= size, "a typed value without its header")
            item = self.copied[index] = self.objects.empty(kind, self._parts(size))
            kinds.fill(item, self._parts(count - size))
            return item
        parts = self._parts(count)
        if kind == "argument":
            require(type(parts[0]) is int and 0 <= parts[0] < len(self.known), "no such argument")
            return self.known[parts[0]]
        return self.objects.put_together(kind, parts)

    def _parts(self, count: int) -> list[Any]:
        return [self.read() for _ in range(count)]
