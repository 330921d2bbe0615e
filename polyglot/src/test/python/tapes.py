"""Writes and reads tapes as Java, or a hostile host, would: without the runtime's own codec."""

import struct
from typing import NamedTuple


class Typed(NamedTuple):
    kind: str
    parts: list


class Mine(NamedTuple):
    """An object of the sender's."""

    handle: int
    description: object = None


class Yours(NamedTuple):
    handle: int


class Raw(NamedTuple):
    data: bytes


def sized(tag, count):
    return struct.pack("<BI", tag, count)


def write(value):
    match value:
        case None | False | True:
            return bytes([{None: 0, False: 2, True: 3}[value]])
        case int():
            return struct.pack("<Bi", 4, value)
        case float():
            return struct.pack("<Bd", 5, value)
        case str():
            data = value.encode("utf-16-le")
            return sized(7, len(data) // 2) + data
        case bytes():
            return sized(8, len(value)) + value
        case Raw(data):
            return data
        case Typed(kind, parts):
            return sized(14, len(kind)) + kind.encode() + write(parts)[1:]
        case Mine(handle, description):
            return sized(15, handle) + write(description)
        case Yours(handle):
            return sized(16, handle)
        case dict():
            return sized(10, len(value)) + b"".join(write(k) + write(v) for k, v in value.items())
    return sized(9, len(value)) + b"".join(map(write, value))


def read(tape):
    rest = memoryview(tape)

    def take(layout):
        nonlocal rest
        values = struct.unpack_from("<" + layout, rest)
        rest = rest[struct.calcsize("<" + layout) :]
        return values

    def value():
        (tag,) = take("B")
        if tag < 6:
            return [None, None, False, True][tag] if tag < 4 else take("id"[tag - 4])[0]
        (count,) = take("I")
        readers = {
            6: lambda: int.from_bytes(take(f"{count}s")[0], "big", signed=True),
            7: lambda: take(f"{2 * count}s")[0].decode("utf-16-le"),
            8: lambda: take(f"{count}s")[0],
            9: lambda: [value() for _ in range(count)],
            10: lambda: {value(): value() for _ in range(count)},
            11: lambda: list(take(f"{count}i")),
            12: lambda: list(take(f"{count}d")),
            13: lambda: Typed("back", [count]),
            14: lambda: Typed(
                take(f"{count}s")[0].decode(), [value() for _ in range(take("I")[0])]
            ),
            15: lambda: Mine(count, value()),
            16: lambda: Yours(count),
        }
        return readers[tag]()

    result = value()
    assert not rest
    return result
