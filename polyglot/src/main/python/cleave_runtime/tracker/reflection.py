"""Accounts of the builtins that read and write fields by name."""

from __future__ import annotations

from .attributes import assign, attribute, check_name, namespace, remove, store
from .calls import Arguments, Shim, call, models
from .marks import CLASSES, label_field, marked, receiver_of, wrote
from .operators import observe
from .state import MOVING, SECRET, refuse, state
from .window import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


@models("builtins.getattr", "builtins.hasattr")
def _getattr(function: Any, given: Arguments) -> Any:
    if not given.has(2, 3) or type(given.values[1]) is not str:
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
    if not given.has(count, count):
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
    if not given.has(2, 2) or type(owner) not in CLASSES or given.label(0):
        return NotImplemented
    check_name(given.values[0])
    store(lambda _, *rest: function(*rest), owner, label or given.label(1), *given.values)
    state.out = False
    return None


@models(".__set__")
def _set_slot(function: Any, label: bool, given: Arguments) -> Any:
    if given.values and (label or given.any_label()):
        wrote(given.values[0])
    return NotImplemented


@models(".__getattribute__")
def _raw_getattr(function: Any, label: bool, given: Arguments) -> Any:
    owner = receiver_of(function)
    if type(owner) not in CLASSES or not given.has(1, 1) or given.values[0] == "__dict__":
        refuse("__getattribute__")
    check_name(given.values[0])
    return observe(lambda *_: function(*given.values), label or given.any_label(), owner)


@models(".__init__")
def _initialize(function: Any, label: bool, given: Arguments) -> Any:
    """What `super().__init__(..)` does for an object or an exception changes only `args`."""
    owner = receiver_of(function)
    if given.keywords or (given.values and not isinstance(owner, BaseException)):
        return NotImplemented
    if isinstance(owner, (OSError, UnicodeError, SystemExit, StopIteration, SyntaxError)):
        return NotImplemented  # these keep their arguments in other fields too
    if isinstance(owner, BaseException):
        label_field(owner, "args", given.any_label())
    elif type(owner) not in CLASSES or function.__objclass__ is not object:
        return NotImplemented
    return within(SECRET if given.any_label() else MOVING, function, *given.values)


@models("builtins.vars")
def _vars(function: Any, given: Arguments) -> Any:
    if not given.has(1, 1):
        refuse("vars()")
        return NotImplemented
    return namespace(given.values[0], given.label(0))


@models("operator.attrgetter")
def _attrgetter(function: Any, given: Arguments) -> Any:
    if not given.has(1, len(given.values)) or not all(type(it) is str for it in given.values):
        return NotImplemented
    state.out = given.any_label()
    return Getter(given.values, False)


class Getter(Shim):
    """`operator.attrgetter`, field by field."""

    __slots__ = ()

    def _apply(self, label: bool, given: Arguments) -> Any:
        (owner,), values, secret = given.values, [], False
        for path in self._sources[0]:
            value, state.out = owner, label or given.label(0)
            for name in path.split("."):
                value = call(getattr, False, Arguments((value, name), int(state.out)))
            values.append(value)
            secret = secret or state.out
        state.out = secret
        return values[0] if len(values) == 1 else tuple(values)


@models("operator.methodcaller")
def _methodcaller(function: Any, given: Arguments) -> Any:
    if given.values:
        check_name(given.values[0])
        if given.values[0] in ("__getattribute__", "format", "format_map"):
            refuse("a method that follows attributes")
    return NotImplemented


@models("functools.cached_property")
def _cached_property(function: Any, given: Arguments) -> Any:
    if not given.has(1, 1):
        return NotImplemented
    getter = Caching(given.values[0], False)
    getter.descriptor = function(getter)
    state.out = given.label(0)
    return getter.descriptor


class Caching(Shim):
    """Labels the field in which its result will be kept, whoever asked for it."""

    __slots__ = ("descriptor",)
    descriptor: Any

    def _apply(self, label: bool, given: Arguments) -> Any:
        result = call(self._sources[0], label, given)
        label_field(given.values[0], self.descriptor.attrname, state.out or label)
        return result
