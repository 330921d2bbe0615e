"""The marks on the heap, which say of an object what each alias of it must know.

Lists and dictionaries take neither attributes nor weak references, so marks are kept by `id`.
"""

from __future__ import annotations

import sys
from _weakref import ref
from collections import OrderedDict, defaultdict, deque
from types import (
    BuiltinFunctionType,
    FunctionType,
    MemberDescriptorType,
    MethodType,
    MethodWrapperType,
    ModuleType,
)

from .state import PLACES, state
from .tables import VALUE_CLASSES, family

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

ATOMS = frozenset((int, float, str, bytes, bool, type(None)))
CONTAINERS = frozenset((list, dict, set, tuple, frozenset, deque, defaultdict, OrderedDict))
BOUND = (MethodType, BuiltinFunctionType, MethodWrapperType)
BASES_WITHOUT_FIELDS = ("abc", "builtins", "collections.abc", "typing")

# An object that is secret as a whole was either passed to secret(..), or had a secret put in it.
# A dictionary may be PARTLY secret, and then has an entry in KEYS (see keys.py).
PARTLY, DECLARED, WRITTEN = 1, 2, 3
MARKS: dict[int, int] = {}
KEYS: dict[int, Any] = {}
# The secret fields of the script's own instances, classes, functions and modules.
FIELDS: dict[int, set[str]] = {}
CLASS_FIELDS: set[str] = set()
# The script's classes.
CLASSES: set[type] = set()
# What an opaque object of a library may hold on to, with a way to tell that the object is gone.
LINKS: dict[int, tuple[Callable[[], object], dict[int, Any]]] = {}

# GraalPy never uses an id twice. Elsewhere a marked object must stay alive to keep its id.
_pinned: dict[int, object] | None = None if sys.implementation.name == "graalpy" else {}
_values = dict.fromkeys(ATOMS, True)
_links_after_sweep = 1024


class Opaque:
    """An object of the runtime's own. It shows the tracker only what it is a view of."""

    __slots__ = ()
    _sources: tuple[Any, ...] = ()
    _takes_marks = False


class Remote(Opaque):
    """Something of the other side's. It checks what it is given as it sends it."""

    __slots__ = ()


def is_tracked(function: Any) -> bool:
    return type(function) is FunctionType and function.__code__.co_filename in PLACES


def is_value(item: object) -> bool:
    kind = type(item)
    known = _values.get(kind)
    if known is None:
        name = f"{family(kind.__module__).removeprefix('py')}.{kind.__name__}"
        known = _values[kind] = name in VALUE_CLASSES and kind not in CLASSES
    return known


def is_shared(item: object) -> bool:
    """Whether it is code or a constant, which the whole program names and no secret changes."""
    return isinstance(item, (type, ModuleType, FunctionType, *BOUND)) or (
        type(type(item)).__module__ == "enum"
    )


def receiver_of(function: Any) -> Any:
    receiver = getattr(function, "__self__", None) if isinstance(function, BOUND) else None
    return None if isinstance(receiver, ModuleType) else receiver


def marked(item: object) -> bool:
    """Whether the object itself is secret, whatever its elements or fields are."""
    kind = type(item)
    if kind is list or kind is dict:
        return id(item) in MARKS
    if kind is tuple or is_value(item):
        return False
    if id(item) in MARKS:
        return True
    if isinstance(item, Opaque):
        return any(marked(source) for source in item._sources)
    return kind not in CONTAINERS and not is_shared(item) and not has_only_own(kind) and deep(item)


def has_only_own(kind: type) -> bool:
    """Whether it is a class of the script's whose fields no library's method reads."""
    return kind in CLASSES and all(
        base in CLASSES or base.__module__ in BASES_WITHOUT_FIELDS for base in kind.__mro__
    )


def fields_of(item: Any) -> dict[str, Any]:
    """An instance's own fields, read without running any of the script's code."""
    try:
        fields = dict(object.__getattribute__(item, "__dict__"))
    except (AttributeError, TypeError):
        fields = {}
    for base in type(item).__mro__:
        if "__slots__" in vars(base):
            for name, slot in vars(base).items():
                if type(slot) is MemberDescriptorType:
                    try:
                        fields[name] = slot.__get__(item)
                    except AttributeError:
                        pass
    return fields


def _parts(item: Any) -> Iterable[Any]:
    kind = type(item)
    if kind is list or kind is tuple or kind is set:
        return item  # type: ignore[no-any-return]
    if kind is dict:
        return (*item, *item.values())
    if isinstance(item, Opaque):
        return item._sources
    if isinstance(item, BOUND):
        return (receiver_of(item),)
    if isinstance(item, (FunctionType, ModuleType)):
        return ()
    if isinstance(item, type):
        own = [base for base in item.__mro__ if base in CLASSES]
        return [*own, *(part for base in own for part in vars(base).values() if _is_data(part))]
    parts = list(fields_of(item).values())
    if kind in CLASSES:
        parts.append(kind)
    if isinstance(item, dict):
        parts += (*dict.keys(item), *dict.values(item))
    for base in (list, tuple, set, frozenset, deque):
        if isinstance(item, base):
            parts += base.__iter__(item)
    if isinstance(item, BaseException):
        parts += item.args
    if kind is slice:
        parts += (item.start, item.stop, item.step)
    if id(item) in LINKS:
        parts += LINKS[id(item)][1].values()
    return parts


def _is_data(part: object) -> bool:
    return type(part) in CONTAINERS or type(part) in CLASSES or type(part) is bytearray


def reach(root: object, enter: Callable[[Any], bool]) -> bool:
    """Visits each object that `root` reaches, until `enter` returns true."""
    seen = {id(root): root}
    pending = [root]
    while pending:
        item = pending.pop()
        if enter(item):
            return True
        for part in _parts(item):
            kind = part.__class__
            if kind is float or kind is int or kind is str or is_value(part):
                continue
            if id(part) not in seen:
                seen[id(part)] = part
                pending.append(part)
    return False


def has_mark(item: object) -> bool:
    return id(item) in MARKS or id(item) in FIELDS


def deep(item: object) -> bool:
    """Whether anything that the value reaches is secret."""
    kind = type(item)
    if kind is float or kind is int or kind is str or is_value(item):
        return False
    return reach(item, has_mark)


def _pin(item: object) -> None:
    state.epoch += 1
    if _pinned is not None:
        _pinned[id(item)] = item


def mark(item: object, how: int = WRITTEN) -> bool:
    if MARKS.get(id(item), 0) < how and type(item) is not tuple and not is_shared(item):
        if not isinstance(item, Opaque) or item._takes_marks:
            if type(item) is dict and id(item) in KEYS:
                mark(KEYS.pop(id(item)))
                how = WRITTEN
            MARKS[id(item)] = how
            _pin(item)
    return False


def wrote(item: Any) -> Any:
    """Notes that a secret went into an object, and so into what the object is a view of."""
    if is_value(item) or MARKS.get(id(item)) == WRITTEN:
        return item
    mark(item)
    if id(item) in LINKS:
        for source in list(LINKS[id(item)][1].values()):
            taint(source)
    return item


def taint(item: object, how: int = WRITTEN) -> None:
    """Makes all that a value reaches secret."""
    if not is_value(item):
        reach(item, lambda part: mark(part, how))


def secret_field(owner: object, name: str) -> bool:
    if id(owner) in MARKS or name in FIELDS.get(id(owner), ()):
        return True
    if name in CLASS_FIELDS:
        kind = owner if isinstance(owner, type) else type(owner)
        return any(name in FIELDS.get(id(base), ()) for base in kind.__mro__)
    return False


def label_field(owner: object, name: str, label: bool) -> None:
    names = FIELDS.get(id(owner))
    if label and (names is None or name not in names):
        FIELDS.setdefault(id(owner), set()).add(name)
        if isinstance(owner, type):
            CLASS_FIELDS.add(name)
        _pin(owner)
    elif not label and names is not None and name in names:
        names.remove(name)
        if not names:
            del FIELDS[id(owner)]
        state.epoch += 1


def link(holder: object, sources: Iterable[Any]) -> None:
    """Notes that an opaque object may go on reading and writing others."""
    global _links_after_sweep
    held = {id(s): s for s in sources if s is not holder and not is_value(s)}
    if not held:
        return
    if id(holder) not in LINKS:
        if len(LINKS) > 2 * _links_after_sweep:
            for key in [key for key, (alive, _) in LINKS.items() if alive() is None]:
                del LINKS[key]
            _links_after_sweep = max(len(LINKS), 1024)
        try:
            LINKS[id(holder)] = (ref(holder), {})
        except TypeError:
            LINKS[id(holder)] = (lambda: holder, {})
        _pin(holder)
    LINKS[id(holder)][1].update(held)
