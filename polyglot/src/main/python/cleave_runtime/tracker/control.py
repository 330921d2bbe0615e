"""Loops, unpacking, `with` and `match`, for rewritten code."""

from __future__ import annotations

from itertools import islice
from types import GeneratorType

from .attributes import invoke
from .calls import Arguments, call, special, tracked_special
from .library import TRANSPARENT, keyed
from .marks import CLASSES, KEYS, Remote, deep, is_value, mark, marked
from .state import MOVING, PLACES, PUBLIC, SECRET, state
from .views import Cursor, View
from .window import WITHHELD, within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def cursor(source: Any, label: bool) -> Cursor:
    """Starts to iterate over anything."""
    if method := tracked_special(source, "__iter__"):
        source = call(method, False, Arguments((source,), int(label)))
        label = state.out
        if tracked_special(source, "__next__"):
            return Cursor(source, (), SECRET if label else MOVING, False)
    kind = type(source)
    if kind is dict and id(source) in KEYS:
        return Cursor(iter(source), (KEYS[id(source)],), SECRET if label else MOVING, False)
    if kind is GeneratorType and source.gi_code.co_filename in PLACES:
        return Cursor(source, (source,), SECRET if label else MOVING, False)
    moves = kind in TRANSPARENT or isinstance(source, (Cursor, View, Remote, tuple))
    flow = MOVING if moves or is_value(source) else PUBLIC
    label = label or (kind in CLASSES and marked(source))
    items = within(SECRET if label else flow, iter, source)
    return Cursor(items, (source,), SECRET if state.out else flow, kind is not Cursor)


def collect(source: Any, label: bool, limit: int | None = None) -> Any:
    """The elements of an iterable, with one label. Unpacking needs only the first few."""
    if type(source) is tuple or type(source) is list:
        state.out = label or marked(source)
        return source
    if limit is not None and not hasattr(source, "__iter__") and not hasattr(source, "__getitem__"):
        state.out = label
        return source  # so that the unpacking fails in the interpreter's own words
    items = cursor(source, label)
    return within(SECRET if label else MOVING, list, islice(items, limit))


def entries(source: Any, label: bool) -> dict[Any, Any]:
    """What `**source` stands for."""
    secret = label or (marked(source) if type(source) in TRANSPARENT else deep(source))
    return within(SECRET if secret else MOVING, lambda: {**source})  # type: ignore[no-any-return]


def hashed(kind: Any, parts: list[Any], label: bool) -> Any:
    """Builds a set of elements, or a dictionary of pairs."""
    keys = (part[0] for part in parts) if kind is dict else parts
    return within(SECRET if label or any(map(keyed, keys)) else MOVING, kind, parts)


def spread(given: Arguments, source: Any, label: bool) -> None:
    """Adds `*source` to the arguments of a call."""
    values = tuple(collect(source, label))
    if state.out:
        # An empty secret sequence still moves the later arguments.
        given.mask |= ((1 << max(len(values), 1)) - 1) << len(given.values)
    given.values += values


def spread_keywords(given: Arguments, source: Any, label: bool) -> None:
    """Adds `**source` to the arguments of a call."""
    for name, value in entries(source, label).items():
        if name in given.keywords:
            raise TypeError(f"got multiple values for keyword argument '{name}'")
        given.keywords[name] = value
        if state.out:
            given.named += (name,)


def raised(error: Any, label: bool) -> Any:
    """Labels what the script raises itself. If it is secret, it must not cross at all."""
    if isinstance(error, type) and issubclass(error, BaseException):
        error = call(error, label, Arguments())
        label = state.out
    if isinstance(error, BaseException):
        error.__dict__.setdefault(WITHHELD, False)
        if label:
            mark(error)
    return error


class Managed:
    """A context manager, whose methods are called with labels."""

    def __init__(self, manager: Any, label: bool) -> None:
        if special(manager, "__enter__") is None or special(manager, "__exit__") is None:
            name = type(manager).__name__
            raise TypeError(f"'{name}' object does not support the context manager protocol")
        self.manager = manager
        self.label = label

    def __enter__(self) -> Any:
        return invoke(self.manager, self.label, "__enter__", Arguments())

    def __exit__(self, kind: Any, error: Any, trace: Any) -> Any:
        given = Arguments((kind, error, None if isinstance(self.manager, Remote) else trace))
        return invoke(self.manager, self.label, "__exit__", given)


class Matching:
    """A window in which a pattern takes its subject apart. All its captures get one label."""

    def __init__(self, subject: object, label: bool) -> None:
        self.secret = label or deep(subject)

    def __enter__(self) -> Matching:
        state.flow = SECRET if self.secret else PUBLIC
        return self

    def __exit__(self, *error: object) -> None:
        self.secret = state.flow == SECRET
        state.flow = SECRET
