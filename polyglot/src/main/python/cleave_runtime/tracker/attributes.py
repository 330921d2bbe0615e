"""Reads and writes fields, which the script's own objects have labelled one by one."""

from __future__ import annotations

from types import FunctionType, MemberDescriptorType, MethodType, ModuleType

from . import tables
from .calls import Arguments, call, shim_caches, special, tracked_special
from .library import MEMORIES, MODULE_DATA, TRANSPARENT, adopt
from .marks import (
    BOUND,
    CLASSES,
    FIELDS,
    MARKS,
    Opaque,
    Remote,
    deep,
    fields_of,
    has_only_own,
    is_shared,
    is_tracked,
    is_value,
    label_field,
    link,
    marked,
    secret_field,
    wrote,
)
from .state import MOVING, PREFIX, SECRET, refuse, state
from .window import within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The script's modules. The label of a variable is another variable, with this before its name.
MODULES: dict[str, ModuleType] = {}
GLOBAL_LABEL = PREFIX + "g_"

HOOKS = ("__getattr__", "__getattribute__", "__setattr__", "__delattr__")
SPECIAL_FIELDS = frozenset(("__class__", "__dict__"))
INERT = (FunctionType, staticmethod, classmethod, MemberDescriptorType)

# For each of the script's classes, the names whose use runs code; None if any name may.
_hooked: dict[type, frozenset[str] | None] = {}


def defined(kind: Any, secrets: dict[str, bool]) -> Any:
    """Takes note of a class of the script's, and of which of its variables are secret."""
    if isinstance(kind, type):
        CLASSES.add(kind)
        _hooked.pop(kind, None)
        shim_caches(kind)
        for name, label in secrets.items():
            if label:
                label_field(kind, name, True)
    return kind


def _hooks(kind: type) -> frozenset[str] | None:
    members = {name: item for base in kind.__mro__[::-1] for name, item in vars(base).items()}
    # A frozen dataclass has a __setattr__, which only ever raises.
    if issubclass(kind, type) or any(
        is_tracked(members.get(name)) or (name in members and name == "__getattr__")
        for name in HOOKS
    ):
        return None
    if not has_only_own(kind):
        return None
    return SPECIAL_FIELDS.union(
        name
        for name, item in members.items()
        if not isinstance(item, INERT)
        and (hasattr(type(item), "__get__") or hasattr(type(item), "__set__"))
    )


def is_plain(owner: object, name: str) -> bool:
    """Whether using the name on this instance of the script's runs no code."""
    kind = type(owner)
    hooked = _hooked.get(kind)
    if hooked is None:
        if kind not in CLASSES or kind in _hooked:
            return False
        hooked = _hooked[kind] = _hooks(kind)
    return hooked is not None and name not in hooked


def method(owner: object, name: str) -> Any:
    """The tracked method of that name, bound, or None if the call must go the long way."""
    if is_plain(owner, name):
        bound = getattr(owner, name)
        if type(bound) is MethodType and bound.__self__ is owner and is_tracked(bound.__func__):
            return bound
    return None


def check_name(name: object) -> None:
    if isinstance(name, str) and (name in tables.REFUSED_ATTRIBUTES or name.startswith(PREFIX)):
        refuse("a function's or a frame's insides")


def attribute(owner: Any, label: bool, name: str) -> Any:
    if name == "__dict__":
        return namespace(owner, label)
    if is_plain(owner, name):
        value = getattr(owner, name)
        bound = isinstance(value, BOUND) and getattr(value, "__self__", None) is owner
        state.out = label or (not bound and secret_field(owner, name))
        return value
    kind = type(owner)
    if kind is ModuleType:
        return _of_module(owner, label, name)
    if isinstance(owner, Remote):
        return within(SECRET if label else MOVING, getattr, owner, name)
    if isinstance(owner, Opaque) and name.startswith("_") and not name.endswith("__"):
        raise AttributeError(name)
    subject = owner.__self__ if kind is super else owner
    member = _inherited(owner, name) if kind is super else special(owner, name)
    if type(member) is property and is_tracked(member.fget):
        return call(member.fget, False, Arguments((subject,), int(label)))
    if (getter := tracked_special(member, "__get__")) and (
        hasattr(type(member), "__set__") or name not in fields_of(subject)
    ):
        return call(getter, False, Arguments((member, subject, type(subject)), label << 1))
    own = type(subject) in CLASSES or is_shared(subject)
    seen = label or (not is_value(subject) and secret_field(subject, name))
    if name == "__class__":
        seen = label
    elif not seen and not callable(member) and not isinstance(subject, tuple):
        # A library's descriptor may make its value of any of the object's fields.
        is_field = member is None or type(member).__name__ == "cached_property"
        simple = own and (is_field or (name == "args" and isinstance(subject, BaseException)))
        seen = not (simple and type(type(subject)).__module__ != "enum") and deep(subject)
    value = within(SECRET if seen else MOVING, getattr, owner, name)
    found = state.out
    if isinstance(value, BOUND) and getattr(value, "__self__", None) is subject:
        found = label
    elif not own and not is_value(subject) and kind not in TRANSPARENT and not is_shared(value):
        value = adopt(value, (subject,), found, False)
        if not isinstance(subject, (tuple, Opaque)):
            link(subject, (value,))
    state.out = found
    return value


def _inherited(proxy: Any, name: str) -> Any:
    bases = proxy.__self_class__.__mro__
    later = bases[bases.index(proxy.__thisclass__) + 1 :]
    return next((vars(base)[name] for base in later if name in vars(base)), None)


def _of_module(module: ModuleType, label: bool, name: str) -> Any:
    value = within(SECRET if label else MOVING, getattr, module, name)
    if MODULES.get(module.__name__) is module:
        label = label or vars(module).get(GLOBAL_LABEL + name, False)
    else:
        if tables.is_refused(module.__name__, name) or (
            type(value) is ModuleType and value.__name__.partition(".")[0] in tables.REFUSED_MODULES
        ):
            refuse(f"{module.__name__}.{name}")
        label = imported(module.__name__, value) or label
    state.out = label
    return value


def imported(module: str, value: object) -> bool:
    """Takes note of data that the script shares with a library, and returns its label."""
    if is_shared(value):
        return False
    if not is_value(value) and not isinstance(value, Opaque) and not callable(value):
        MODULE_DATA[id(value)] = value
    return not is_value(value) and marked(MEMORIES.get(tables.family(module)))


def namespace(owner: Any, label: bool) -> Any:
    """An instance's `__dict__`. Writes to it would pass the fields' labels by, so it is a copy."""
    if isinstance(owner, (ModuleType, Opaque)):
        refuse("a module's namespace")
    fields = within(SECRET if label else MOVING, vars, owner)
    if state.warn is None:
        fields = Fields({k: v for k, v in fields.items() if not k.startswith(PREFIX)})
    state.out = label or id(owner) in MARKS or id(owner) in FIELDS
    return fields


class Fields(dict[str, object]):
    """A copy of an instance's `__dict__`, which refuses the writes that it would lose."""

    def _refuse(self, *arguments: object, **keywords: object) -> Any:
        refuse("a change through __dict__ or vars(..), unlike one through setattr,")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


def assign(owner: Any, label: bool, name: str, value: object, value_label: bool) -> None:
    secret = label or value_label
    if is_plain(owner, name):
        setattr(owner, name, value)
        label_field(owner, name, secret)
        return
    member = special(owner, name)
    hook = tracked_special(owner, "__setattr__")
    if hook:
        call(hook, False, Arguments((owner, name, value), label | value_label << 2))
    elif type(member) is property and is_tracked(member.fset):
        call(member.fset, False, Arguments((owner, value), label | value_label << 1))
    elif setter := tracked_special(member, "__set__"):
        call(setter, False, Arguments((member, owner, value), label << 1 | value_label << 2))
    else:
        store(setattr, owner, secret, name, value)


def store(setter: Any, owner: Any, secret: bool, name: str, value: object) -> None:
    """Sets a field with the interpreter's own `setter`, and labels it."""
    kind = type(owner)
    if isinstance(owner, Remote):
        within(SECRET if secret else MOVING, setter, owner, name, value)
        return
    if kind is ModuleType and MODULES.get(owner.__name__) is owner:
        vars(owner).update({name: value, GLOBAL_LABEL + name: secret})
        return
    if name == "__dict__":
        refuse("an assignment to __dict__")
    if secret and tables.family(kind.__module__).endswith("decimal"):
        refuse("a secret in the context of decimal")
    unfinished = owner if isinstance(owner, type) else kind
    if unfinished.__module__ in MODULES:
        CLASSES.add(unfinished)  # its metaclass may still be making it
    own = kind in CLASSES or is_tracked(owner) or (isinstance(owner, type) and owner in CLASSES)
    if not own and (is_shared(owner) or isinstance(owner, Opaque)):
        if secret or kind is not ModuleType or name not in ("stdout", "stderr"):
            refuse("a change to a library's module, class or function")
    hooked = hasattr(type(special(owner, name)), "__set__")
    hooked = hooked and type(special(owner, name)) is not MemberDescriptorType
    if own and not hooked:
        label_field(owner, name, secret)
    elif secret or deep(value):
        secret = True
        wrote(owner)
    within(SECRET if secret else MOVING, setter, owner, name, value)
    if isinstance(owner, type) or name == "__class__":
        _hooked.clear()
        state.epoch += 1
    elif not is_shared(owner) and name not in fields_of(owner):
        link(owner, (value,))


def hide(owner: object, name: str) -> None:
    """What `secret(owner.name)` does to the field itself."""
    if type(owner) in CLASSES:
        label_field(owner, name, True)


def remove(owner: Any, label: bool, name: str) -> None:
    if label:
        wrote(owner)
    within(SECRET if label else MOVING, delattr, owner, name)
    state.epoch += 1


def invoke(owner: Any, label: bool, name: str, given: Arguments) -> Any:
    function = attribute(owner, label, name)
    return call(function, state.out, given)
