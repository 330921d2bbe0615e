"""Accounts of the builtins for which the default rule would be too coarse, or not enough."""

from __future__ import annotations

import sys

from .attributes import assign, attribute, check_name, invoke, namespace, remove, store
from .calls import METHOD_MODELS, MODELS, Arguments, tracked_special
from .control import collect, cursor
from .library import TRANSPARENT
from .marks import CLASSES, deep, is_value, marked, receiver_of, wrote
from .operators import element, formatted, observe, text, truth
from .state import MOVING, SECRET, leak, refuse, state
from .tables import REFUSED_ATTRIBUTES
from .views import View
from .window import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    Model = TypeVar("Model", bound=Callable[..., Any])


def models(*names: str) -> Callable[[Model], Model]:
    """Registers a model for `module.function`, or for `.method`."""

    def register(model: Model) -> Model:
        for name in names:
            module, _, member = name.rpartition(".")
            if module:
                MODELS[module, member] = model
            else:
                METHOD_MODELS[member] = model
        return model

    return register


def _takes(given: Arguments, fewest: int, most: int) -> bool:
    return fewest <= len(given.values) <= most and not given.keywords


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
    if not _takes(given, 1, 1):
        return NotImplemented
    return text(given.values[0], given.label(0), function.__name__[0])


@models("builtins.format")
def _format(function: Any, given: Arguments) -> Any:
    if not _takes(given, 1, 2):
        return NotImplemented
    value, spec = (*given.values, "")[:2]
    return formatted(value, given.label(0), "", spec, given.label(1))


@models(".format", ".format_map")
def _template(function: Any, label: bool, given: Arguments) -> Any:
    """A template can follow attributes, and may come from the host."""
    template = receiver_of(function)
    if isinstance(template, str) and (
        "._" in template or any("." + name in template for name in REFUSED_ATTRIBUTES)
    ):
        refuse("a format string that names a private attribute")
    return NotImplemented


@models("builtins.len", "builtins.abs", "builtins.hash", "builtins.next", "builtins.reversed")
def _special(function: Any, given: Arguments) -> Any:
    if not given.values:
        return NotImplemented
    operand = given.values[0]
    if tracked_special(operand, f"__{function.__name__}__"):
        return within(SECRET if given.any_label() else MOVING, function, *given.values)
    if function is len and _takes(given, 1, 1):
        return length(operand, given.label(0))
    if type(operand) in CLASSES:
        return observe(function, given.any_label(), *given.values)
    return NotImplemented


def length(operand: Any, label: bool) -> int:
    if type(operand) in TRANSPARENT or type(operand) is View or is_value(operand):
        state.out = label or marked(operand)
        return len(operand)
    if tracked_special(operand, "__len__"):
        return within(SECRET if label else MOVING, len, operand)  # type: ignore[no-any-return]
    return observe(len, label, operand)  # type: ignore[no-any-return]


@models("builtins.bool")
def _bool(function: Any, given: Arguments) -> Any:
    return truth(given.values[0], given.label(0)) if _takes(given, 1, 1) else NotImplemented


@models("builtins.list", "builtins.tuple")
def _sequence(function: Any, given: Arguments) -> Any:
    if not _takes(given, 1, 1):
        return NotImplemented
    return function(collect(given.values[0], given.label(0)))


@models("builtins.iter")
def _iter(function: Any, given: Arguments) -> Any:
    if not _takes(given, 1, 1):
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


@models("builtins.getattr", "builtins.hasattr")
def _getattr(function: Any, given: Arguments) -> Any:
    if not _takes(given, 2, 3) or type(given.values[1]) is not str:
        return NotImplemented
    owner, name = given.values[:2]
    check_name(name)
    label = given.label(0) or given.label(1)
    try:
        value = attribute(owner, label, name)
    except AttributeError:
        if function is getattr and len(given.values) == 2:
            raise
        state.out = given.any_label() or marked(owner)
        return given.values[2] if function is getattr else False
    if function is hasattr:
        state.out = label or marked(owner)
        return True
    return value


@models("builtins.setattr", "builtins.delattr")
def _setattr(function: Any, given: Arguments) -> Any:
    count = 3 if function is setattr else 2
    if not _takes(given, count, count):
        return NotImplemented
    owner, name = given.values[:2]
    check_name(name)
    if given.label(1):
        wrote(owner)  # the name itself is a secret
    label = given.label(0) or given.label(1)
    if function is setattr:
        assign(owner, label, name, given.values[2], given.label(2))
    else:
        remove(owner, label, name)
    state.out = False
    return None


@models(".__setattr__")
def _raw_setattr(function: Any, label: bool, given: Arguments) -> Any:
    owner = receiver_of(function)
    if not _takes(given, 2, 2) or type(owner) not in CLASSES or given.label(0):
        return NotImplemented
    check_name(given.values[0])
    store(lambda _, *rest: function(*rest), owner, label or given.label(1), *given.values)
    state.out = False
    return None


@models(".__getattribute__")
def _raw_getattr(function: Any, label: bool, given: Arguments) -> Any:
    owner = receiver_of(function)
    if type(owner) not in CLASSES or not _takes(given, 1, 1) or given.values[0] == "__dict__":
        refuse("__getattribute__")
    check_name(given.values[0])
    return observe(lambda *_: function(*given.values), label or given.any_label(), owner)


@models(".__init__")
def _initialize(function: Any, label: bool, given: Arguments) -> Any:
    """What `super().__init__(..)` does for an object or an exception changes no field."""
    owner = receiver_of(function)
    if given.keywords or (given.values and not isinstance(owner, BaseException)):
        return NotImplemented
    if given.any_label() or any(map(deep, given.values)):
        wrote(owner)
    return within(SECRET if given.any_label() else MOVING, function, *given.values)


@models("builtins.vars")
def _vars(function: Any, given: Arguments) -> Any:
    if not _takes(given, 1, 1):
        refuse("vars()")
        return NotImplemented
    return namespace(given.values[0], given.label(0))


@models("operator.attrgetter")
def _attrgetter(function: Any, given: Arguments) -> Any:
    for path in given.values:
        for name in str(path).split("."):
            check_name(name)
            if name.startswith("_"):
                refuse("attrgetter with a private name")
    return NotImplemented


@models("operator.methodcaller")
def _methodcaller(function: Any, given: Arguments) -> Any:
    if given.values:
        check_name(given.values[0])
        if given.values[0] in ("__getattribute__", "format", "format_map"):
            refuse("a method that follows attributes")
    return NotImplemented


@models("sys.exit")
def _exit(function: Any, given: Arguments) -> Any:
    if given.any_label() or any(map(deep, given.values)):
        leak("the exit status")
    return within(MOVING, function, *given.values)


@models("operator.getitem")
def _getitem(function: Any, given: Arguments) -> Any:
    if not _takes(given, 2, 2):
        return NotImplemented
    return element(given.values[0], given.label(0), given.values[1], given.label(1))
