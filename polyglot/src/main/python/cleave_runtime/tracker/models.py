"""Accounts of the builtins for which the default rule would be too coarse, or not enough."""

from __future__ import annotations

import sys

from .attributes import invoke
from .calls import Arguments, call, models, tracked_special
from .control import collect, cursor
from .keys import has_secret_keys, is_secret_under
from .library import TRANSPARENT
from .marks import ATOMS, CLASSES, KEYS, deep, is_value, marked, receiver_of
from .operators import element, formatted, hides_fields, observe, text, truth
from .state import MOVING, SECRET, leak, refuse, state
from .templates import Template
from .views import View
from .window import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


@models("builtins.print")
def _print(function: Any, given: Arguments) -> Any:
    options = {"sep": None, "end": None, "file": None, "flush": False, **given.keywords}
    separator, end = options["sep"], options["end"]
    if len(options) > 4 or not all(part is None or type(part) is str for part in (separator, end)):
        return NotImplemented
    secret, parts = bool(given.named), []
    for position, value in enumerate(given.values):
        parts.append(text(value, given.label(position), "s"))
        secret = secret or state.out
    line = (" " if separator is None else separator).join(parts) + ("\n" if end is None else end)
    file = sys.stdout if options["file"] is None else options["file"]
    if secret and getattr(type(file), "is_exit", False):
        leak("print")
        secret = False  # only a trace goes on, and it has warned
    invoke(file, "file" in given.named, "write", Arguments((line,), int(secret)))
    state.out = False
    return None


@models("builtins.str", "builtins.repr", "builtins.ascii")
def _text(function: Any, given: Arguments) -> Any:
    if not given.has(1, 1):
        return NotImplemented
    return text(given.values[0], given.label(0), function.__name__[0])


@models(".__repr__")
def _record_text(function: Any, label: bool, given: Arguments) -> Any:
    item = receiver_of(function)
    is_own = getattr(function, "__func__", None) is type(item).__repr__ and given.has(0, 0)
    return text(item, label, "r") if is_own and hides_fields(item) else NotImplemented


@models("builtins.format")
def _format(function: Any, given: Arguments) -> Any:
    if not given.has(1, 2):
        return NotImplemented
    value, spec = (*given.values, "")[:2]
    return formatted(value, given.label(0), "", spec, given.label(1))


@models(".format", ".format_map")
def _template(function: Any, label: bool, given: Arguments) -> Any:
    """A template can follow attributes, and may come from the host, so it is read here."""
    template = receiver_of(function)
    if not isinstance(template, str):
        return NotImplemented
    if function.__name__ == "format":
        return Template(given, given.keywords, False).fill(template, label)
    if not given.has(1, 1):
        return NotImplemented
    return Template(Arguments(), given.values[0], given.label(0)).fill(template, label)


@models("builtins.sorted", "builtins.set", "builtins.frozenset", "builtins.min", "builtins.max")
@models("builtins.sum", "builtins.any", "builtins.all")
def _consumer(function: Any, given: Arguments) -> Any:
    """These see only what iteration yields: not a dictionary's values, nor an object's fields."""
    source = given.values[0] if given.values else None
    is_compared = function in (min, max) and len(given.values) > 1
    if is_compared or not (type(source) in (dict, View) or tracked_special(source, "__iter__")):
        return NotImplemented
    items = collect(source, given.label(0))
    return call(function, False, given.rest().after(items, state.out))


@models(".join")
def _join(function: Any, label: bool, given: Arguments) -> Any:
    if not isinstance(receiver_of(function), (str, bytes)) or not given.has(1, 1):
        return NotImplemented
    items = collect(given.values[0], given.label(0))
    return observe(function, label or state.out or marked(receiver_of(function)), items)


@models("builtins.len", "builtins.abs", "builtins.hash", "builtins.next", "builtins.reversed")
def _special(function: Any, given: Arguments) -> Any:
    if not given.values:
        return NotImplemented
    operand = given.values[0]
    if tracked_special(operand, f"__{function.__name__}__"):
        return within(SECRET if given.any_label() else MOVING, function, *given.values)
    if function is len and given.has(1, 1):
        return length(operand, given.label(0))
    if type(operand) in CLASSES:
        return observe(function, given.any_label(), *given.values)
    return NotImplemented


def length(operand: Any, label: bool) -> int:
    if type(operand) in TRANSPARENT or type(operand) is View or is_value(operand):
        state.out = label or (has_secret_keys if type(operand) is dict else marked)(operand)
        return len(operand)
    if tracked_special(operand, "__len__"):
        return within(SECRET if label else MOVING, len, operand)  # type: ignore[no-any-return]
    return observe(len, label, operand)  # type: ignore[no-any-return]


@models(".get", ".keys", ".pop")
def _by_key(function: Any, label: bool, given: Arguments) -> Any:
    """What is public in a dictionary with some secret values."""
    table = receiver_of(function)
    if id(table) not in KEYS or type(function) is not type({}.get) or label or given.label(0):
        return NotImplemented
    if function.__name__ == "keys" and given.has(0, 0):
        state.out = False
        return View(function(), (KEYS[id(table)],))
    if not given.has(1, 2) or type(given.values[0]) not in ATOMS:
        return NotImplemented
    key = given.values[0]
    secret = is_secret_under(table, key) if key in table else given.label(1)
    value = within(MOVING, function, *given.values)
    state.out = secret
    return value


@models("builtins.bool")
def _bool(function: Any, given: Arguments) -> Any:
    return truth(given.values[0], given.label(0)) if given.has(1, 1) else NotImplemented


@models("builtins.list", "builtins.tuple")
def _sequence(function: Any, given: Arguments) -> Any:
    if not given.has(1, 1):
        return NotImplemented
    return function(collect(given.values[0], given.label(0)))


@models("builtins.iter")
def _iter(function: Any, given: Arguments) -> Any:
    if not given.has(1, 1):
        return NotImplemented
    source = given.values[0]
    if hasattr(type(source), "__next__") and not tracked_special(source, "__iter__"):
        state.out = given.label(0)
        return source
    items = cursor(source, given.label(0))
    state.out = given.label(0)
    return items


@models("builtins.type", "builtins.id", "builtins.super", "builtins.isinstance", "typing.cast")
def _identity(function: Any, given: Arguments) -> Any:
    """These look at no content."""
    if function is type and len(given.values) != 1:
        refuse("a class that type(..) makes")
    return within(SECRET if given.any_label() else MOVING, function, *given.values)


@models("builtins.property", "builtins.staticmethod", "builtins.classmethod", "functools.wraps")
def _holder(function: Any, given: Arguments) -> Any:
    """These keep a function as it is, so that it is still known to be tracked."""
    flow = SECRET if given.any_label() else MOVING
    return within(flow, function, *given.values, **given.keywords)


@models("sys.exit")
def _exit(function: Any, given: Arguments) -> Any:
    if given.any_label() or any(map(deep, given.values)):
        leak("the exit status")
    return within(MOVING, function, *given.values)


@models("operator.getitem")
def _getitem(function: Any, given: Arguments) -> Any:
    if not given.has(2, 2):
        return NotImplemented
    return element(given.values[0], given.label(0), given.values[1], given.label(1))
