"""The typed values that cross as copies. Nothing but these is ever built from a tape."""

from __future__ import annotations

import sys
from array import array
from collections import Counter, OrderedDict, defaultdict, deque
from types import MemberDescriptorType, SimpleNamespace

from ..tracker.marks import fields_of
from ..tracker.state import PREFIX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Malformed(Exception):
    """The other side sent what it may not. The message is a constant."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Malformed(complaint)


def _library(module: str) -> Any:
    """A module that the script has imported. A tape never causes an import."""
    require(module in sys.modules, "a value of a module that this side does not import")
    return sys.modules[module]


def _attributes(*names: str) -> Callable[[Any], list[Any]]:
    return lambda item: [getattr(item, name) for name in names]


def _spelling(item: object) -> list[Any]:
    return [str(item)]


def _path(name: str) -> Callable[[str], Any]:
    return lambda text: getattr(_library("pathlib"), name)(text)


def _clock(module: str, name: str) -> Callable[..., Any]:
    return lambda *parts: getattr(_library(module), name)(*parts[:-1], fold=parts[-1])


_DATE, _TIME = ("year", "month", "day"), ("hour", "minute", "second", "microsecond", "tzinfo")

# By the class's name: its module, how to take a value apart, and how to put one together.
IMMUTABLE: dict[str, tuple[str, Callable[[Any], list[Any]], Callable[..., Any]]] = {
    "tuple": ("builtins", list, lambda *parts: parts),
    "frozenset": ("builtins", list, lambda *parts: frozenset(parts)),
    "complex": ("builtins", _attributes("real", "imag"), complex),
    "range": ("builtins", _attributes("start", "stop", "step"), range),
    "slice": ("builtins", _attributes("start", "stop", "step"), slice),
    "ellipsis": ("builtins", lambda _: [], lambda: ...),
    "NotImplementedType": ("builtins", lambda _: [], lambda: NotImplemented),
    "Decimal": (
        "decimal",
        _spelling,
        lambda text: _library("decimal").Decimal(text),
    ),
    "Fraction": (
        "fractions",
        _attributes("numerator", "denominator"),
        lambda top, bottom: _library("fractions").Fraction(top, bottom),
    ),
    **{name: ("pathlib", _spelling, _path(name)) for name in ("PosixPath", "PurePosixPath")},
    "UUID": ("uuid", _attributes("int"), lambda number: _library("uuid").UUID(int=number)),
    "date": ("datetime", _attributes(*_DATE), lambda *parts: _library("datetime").date(*parts)),
    "time": ("datetime", _attributes(*_TIME, "fold"), _clock("datetime", "time")),
    "datetime": ("datetime", _attributes(*_DATE, *_TIME, "fold"), _clock("datetime", "datetime")),
    "timedelta": (
        "datetime",
        _attributes("days", "seconds", "microseconds"),
        lambda *parts: _library("datetime").timedelta(*parts),
    ),
    "timezone": (
        "datetime",
        lambda zone: [zone.utcoffset(None)],
        lambda offset: _library("datetime").timezone(offset),
    ),
}

# The classes that may cross themselves, as the factory of a defaultdict does.
BUILTIN_CLASSES = {
    kind.__name__: kind for kind in (bool, bytes, dict, float, int, list, set, str, tuple)
}

MUTABLE: dict[str, Any] = {
    kind.__name__: kind
    for kind in (set, bytearray, deque, OrderedDict, Counter, defaultdict, array, SimpleNamespace)
}


def header(item: Any) -> list[Any]:
    """What must be known before an empty object of a mutable kind can be made."""
    kind = type(item)
    if kind is deque:
        return [item.maxlen]
    if kind is defaultdict:
        return [item.default_factory]
    return [item.typecode] if kind is array else []


def header_size(kind: type) -> int:
    return int(kind in (deque, defaultdict, array))


def create(kind: Any, parts: list[Any]) -> Any:
    return deque((), *parts) if kind is deque else kind(*parts)


def native_base(kind: type) -> Any:
    """The builtin container that a class is or extends, or None."""
    return next((b for b in kind.__mro__ if b in (list, dict) or b in MUTABLE.values()), None)


def contents(item: Any) -> list[Any]:
    """All that a mutable object holds directly. An instance starts with its fields."""
    kind = type(item)
    if kind is list:
        return item[:]  # type: ignore[no-any-return]
    base = native_base(kind)
    parts: list[Any] = []
    if base is not kind or kind is SimpleNamespace:
        fields = [pair for pair in fields_of(item).items() if not pair[0].startswith(PREFIX)]
        parts += (len(fields), *(part for pair in fields for part in pair))
    if base in (bytearray, array):
        parts.append(bytes(memoryview(item)))
    elif isinstance(item, dict):
        parts += (part for pair in base.items(item) for part in pair)
    elif base not in (None, SimpleNamespace):
        parts += base.__iter__(item)
    return parts


def fill(item: Any, parts: list[Any]) -> None:
    """Gives an object the contents, running no method of the script's."""
    kind = type(item)
    if kind is list:
        item[:] = parts
        return
    base = native_base(kind)
    if base is not kind or kind is SimpleNamespace:
        end = 1 + 2 * parts[0]
        set_fields(item, dict(zip(parts[1:end:2], parts[2:end:2], strict=True)))
        parts = parts[end:]
    if base in (bytearray, array):
        require(len(parts) == 1 and type(parts[0]) is bytes, "a buffer without its bytes")
        base.__delitem__(item, slice(None))
        (array.frombytes if base is array else bytearray.extend)(item, parts[0])
    elif isinstance(item, dict):
        base.clear(item)
        for key, value in zip(parts[::2], parts[1::2], strict=True):
            base.__setitem__(item, key, value)
    elif base not in (None, SimpleNamespace):
        base.clear(item)
        (set.update if base is set else base.extend)(item, parts)


def set_fields(item: Any, fields: dict[Any, Any]) -> None:
    members = {name: part for base in type(item).__mro__[::-1] for name, part in vars(base).items()}
    for name in fields:
        # A field must not stand in for a method, which the enclave would then call.
        require(
            type(name) is str
            and not name.startswith(PREFIX)
            and (name in ("__notes__", "__orig_class__") or not name.startswith("__"))
            and not callable(members.get(name))
            and not isinstance(members.get(name), (classmethod, staticmethod, property)),
            "a field whose name is not allowed",
        )
    stale = [name for name in fields_of(item) if name not in fields and not name.startswith(PREFIX)]
    for name in (*stale, *fields):
        slot = members.get(name)
        if type(slot) is MemberDescriptorType:
            slot.__set__(item, fields[name]) if name in fields else slot.__delete__(item)
        elif name in fields:
            object.__getattribute__(item, "__dict__")[name] = fields[name]
        else:
            del object.__getattribute__(item, "__dict__")[name]


def same(before: list[Any], after: list[Any]) -> bool:
    """Whether two lists of contents hold the same objects, or equal atoms."""
    if len(before) != len(after):
        return False
    for at in range(len(before)):
        old, new = before[at], after[at]
        if old is not new:
            kind = type(old)
            if kind is not type(new) or kind not in (int, str, bytes, float):
                return False
            if old.hex() != new.hex() if kind is float else old != new:
                return False
    return True
