"""Calls whose target the build could not tell: to a tracked function, a class or a library."""

from __future__ import annotations

from types import (
    ClassMethodDescriptorType,
    FunctionType,
    MethodDescriptorType,
    MethodType,
    WrapperDescriptorType,
)

from .library import call_library, wraps_tracked
from .marks import (
    CLASSES,
    Opaque,
    Remote,
    deep,
    is_shared,
    is_tracked,
    label_field,
    mark,
    receiver_of,
)
from .state import ALL_SECRET, MASK, MOVING, NAMED, SECRET, state
from .window import leave, within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    Model = TypeVar("Model", bound=Callable[..., Any])

UNBOUND = (MethodDescriptorType, WrapperDescriptorType, ClassMethodDescriptorType)


class Arguments:
    """The arguments of a call, with a bit for each secret position and the secret keywords."""

    __slots__ = ("values", "mask", "keywords", "named")

    def __init__(
        self,
        values: tuple[Any, ...] = (),
        mask: int = 0,
        keywords: dict[str, Any] | None = None,
        named: tuple[str, ...] = (),
    ) -> None:
        self.values = values
        self.mask = mask
        self.keywords = keywords or {}
        self.named = named

    def label(self, position: int) -> bool:
        return self.mask >> position & 1 == 1

    def has(self, fewest: int, most: int) -> bool:
        """Whether there are so many, and no keywords."""
        return fewest <= len(self.values) <= most and not self.keywords

    def any_label(self) -> bool:
        return self.mask != 0 or bool(self.named)

    def after(self, first: object, label: bool) -> Arguments:
        mask = ALL_SECRET if self.mask == ALL_SECRET else self.mask << 1 | label
        return Arguments((first, *self.values), mask, self.keywords, self.named)

    def rest(self) -> Arguments:
        return Arguments(self.values[1:], self.mask >> 1, self.keywords, self.named)


# Precise accounts of library functions, by module and name; and of methods, by name. A model
# returns NotImplemented to leave a call to the default rule.
MODELS: dict[tuple[str, str], Callable[[Any, Arguments], Any]] = {}
METHOD_MODELS: dict[str, Callable[[Any, bool, Arguments], Any]] = {}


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


def special(item: object, name: str) -> Any:
    """What an object's class has under a name, found as the interpreter finds special methods."""
    for base in type(item).__mro__:
        if name in base.__dict__:
            return base.__dict__[name]
    return None


def tracked_special(item: object, name: str) -> Any:
    if type(item) not in CLASSES:
        return None
    method = special(item, name)
    return method if is_tracked(method) else None


def call(function: Any, label: bool, given: Arguments) -> Any:
    """Calls anything. The label of a bound method is that of its receiver."""
    kind = type(function)
    if kind is FunctionType and is_tracked(function):
        hidden = {MASK: given.mask, NAMED: given.named}
        state.out = False  # the call of a generator function runs none of it
        result = function(*given.values, **given.keywords, **hidden)
        state.out = state.out or label
        return result
    if kind is MethodType and (is_tracked(function.__func__) or wraps_tracked(function.__func__)):
        return call(function.__func__, False, given.after(function.__self__, label))
    if method := tracked_special(function, "__call__"):
        return call(method, False, given.after(function, label))
    if isinstance(function, Shim):
        return function._apply(label, given)
    if isinstance(function, Remote) or isinstance(receiver_of(function), Remote):
        flow = SECRET if label or given.any_label() else MOVING
        return within(flow, function, *given.values, **given.keywords)
    if kind in UNBOUND and given.values and isinstance(given.values[0], function.__objclass__):
        bound = function.__get__(given.values[0], type(given.values[0]))
        return call(bound, label or given.label(0), given.rest())
    result = _modelled(function, label, given)
    if result is not NotImplemented:
        return result
    return call_library(function, label or given.any_label(), given.values, given.keywords, Shim)


def _modelled(function: Any, label: bool, given: Arguments) -> Any:
    if not is_shared(function):
        return NotImplemented
    if isinstance(function, type) and function in CLASSES:
        result = _construct(function, given)
    elif receiver_of(function) is not None:
        method_model = METHOD_MODELS.get(getattr(function, "__name__", ""))
        return method_model(function, label, given) if method_model else NotImplemented
    else:
        module = str(getattr(function, "__module__", "")).lstrip("_")
        model = MODELS.get((module, getattr(function, "__name__", "")))
        result = model(function, given) if model else NotImplemented
    state.out = state.out or label
    return result


def _construct(kind: Any, given: Arguments) -> Any:
    """Does what `type.__call__` does, so that the labels reach the script's constructor."""
    if special(kind, "__call__") is not vars(type)["__call__"]:
        return NotImplemented
    create, initialize = kind.__new__, kind.__init__
    if is_tracked(create):
        instance = call(create, False, given.after(kind, False))
        label = state.out
    elif not is_tracked(initialize):
        return _construct_record(kind, given)
    elif create is object.__new__ or all(b in CLASSES for b in kind.__mro__[:-1]):
        instance, label = within(MOVING, object.__new__, kind), False
    elif issubclass(kind, BaseException) and not issubclass(kind, (OSError, BaseExceptionGroup)):
        # It keeps these arguments only until its constructor passes others up.
        instance, label = create(kind, *given.values), False
        label_field(instance, "args", given.mask != 0)
    else:
        # A builtin base, such as tuple, may keep the arguments too.
        values = (kind, *given.values)
        instance = call_library(create, given.any_label(), values, given.keywords, Shim)
        label = state.out
    if isinstance(instance, kind) and type(instance).__init__ is not object.__init__:
        call(instance.__init__, label, given)
    state.out = label
    return instance


def _construct_record(kind: Any, given: Arguments) -> Any:
    """Labels the fields of a dataclass one by one, where its constructor only assigns them."""
    owner = next(base for base in kind.__mro__ if "__init__" in base.__dict__)
    fields = owner.__dict__.get("__dataclass_fields__")
    code = getattr(kind.__init__, "__code__", None)
    if fields is None or code is None or is_tracked(kind.__setattr__):
        return NotImplemented
    if kind.__new__ is not object.__new__ or not fields.keys() >= {*given.named}:
        return (
            NotImplemented  # it has a builtin base, or an error is about to name a secret keyword
        )
    names = code.co_varnames[1 : code.co_argcount]
    secrets = [name for at, name in enumerate(names) if given.label(at)] + list(given.named)
    if not all(field._field_type.name != "_FIELD_INITVAR" for field in fields.values()) or any(
        type(getattr(kind, name, None)) in (property, *CLASSES) for name in fields
    ):
        return NotImplemented
    instance = within(MOVING, object.__new__, kind)
    for name in secrets:
        label_field(instance, name, True)
    within(MOVING, instance.__init__, *given.values, **given.keywords)
    if state.out:
        mark(instance)
    state.out = False
    return instance


class Shim(Opaque):
    """A function on its way into a library, which calls it without labels."""

    __slots__ = ("_sources", "_is_inspected", "_takes_marks")

    def __init__(self, function: object, is_inspected: bool) -> None:
        """`is_inspected` says that the library compares or tests what the function returns."""
        self._sources = (function,)
        self._is_inspected = is_inspected
        self._takes_marks = False  # true if the library keeps a result for later

    def __getattr__(self, name: str) -> Any:
        if name not in ("__name__", "__qualname__"):
            raise AttributeError(name)
        return getattr(self._sources[0], name)

    def _apply(self, label: bool, given: Arguments) -> Any:
        return call(self._sources[0], label, given)

    def __call__(self, *values: Any, **keywords: Any) -> Any:
        flow = state.flow
        state.flow = SECRET
        secret = flow == SECRET
        given = Arguments(values, -secret, keywords, tuple(keywords) if secret else ())
        result, label = None, True
        try:
            result = self._apply(secret, given)
            label = state.out or (self._is_inspected and deep(result))
            return result
        except BaseException as error:
            label = deep(error)
            raise
        finally:
            if label and self._takes_marks:
                mark(self)
            leave(flow, label or secret, result)


class MethodShim(Shim):
    """A class's special method, on its way to the interpreter."""

    __slots__ = ()

    def __get__(self, instance: object, owner: object = None) -> Any:
        return self if instance is None else MethodType(self, instance)


def shim_caches(kind: type) -> None:
    """The interpreter itself calls properties and special methods, past the rule for a cache."""

    def is_cache(function: object) -> bool:
        return wraps_tracked(function) and hasattr(function, "cache_info")

    for name, member in list(vars(kind).items()):
        if type(member) is property and is_cache(member.fget):
            setattr(kind, name, member.getter(Shim(member.fget, False)))
        elif name.startswith("__") and is_cache(member):
            setattr(kind, name, MethodShim(member, False))
