"""Operators, elements and text, for operands that rewritten code has no fast path for."""

from __future__ import annotations

import operator
from collections import Counter, defaultdict

from .attributes import attribute
from .calls import Arguments, Shim, call, special, tracked_special
from .keys import has_secret_keys, is_secret_under, wrote_under
from .library import TRANSPARENT, adopt, by_identity, call_library, keyed
from .marks import ATOMS, CLASSES, MARKS, WRITTEN, Remote, deep, is_value, link, marked, wrote
from .state import MOVING, PUBLIC, SECRET, state
from .tables import MIRRORED
from .window import judge, within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

CONVERSIONS: dict[str, Callable[[Any], str]] = {"s": str, "r": repr, "a": ascii}


def observe(action: Callable[..., Any], label: bool, *operands: Any) -> Any:
    """Runs an operation that may look at all of its operands, and changes none."""
    seen = operands
    if isinstance(operands[0], Remote):  # to which the script's instances go by reference
        seen = tuple(operand for operand in operands if type(operand) not in CLASSES)
    try:
        return within(SECRET if label or any(map(deep, seen)) else PUBLIC, action, *operands)
    finally:
        for operand in operands if state.out else ():
            if hasattr(type(operand), "__missing__"):
                wrote(operand)


def _on_atoms(label: bool, action: Callable[[Any, Any], Any], first: Any, second: Any) -> Any:
    """Needs no window, since it can enter no code of the script's."""
    state.out = label
    try:
        return action(first, second)
    except Exception as error:
        judge(error, label)
        raise


def _dispatch(name: str, first: Any, first_label: bool, second: Any, second_label: bool) -> Any:
    method = tracked_special(first, name)
    if method is None:
        return NotImplemented
    return call(method, False, Arguments((first, second), first_label | second_label << 1))


def binary(name: str, left: Any, left_label: bool, right: Any, right_label: bool) -> Any:
    label = left_label or right_label
    action = getattr(operator, f"__{name}__")
    left_kind, right_kind = type(left), type(right)
    if left_kind in ATOMS and right_kind in ATOMS:
        return _on_atoms(label, action, left, right)
    if name in ("add", "mul") and left_kind in (list, tuple) and right_kind in (left_kind, int):
        return within(
            SECRET if label or marked(left) or marked(right) else MOVING, action, left, right
        )
    mirror = f"__{MIRRORED.get(name, 'r' + name)}__"
    if left_kind is right_kind or not issubclass(right_kind, left_kind):
        result = _dispatch(f"__{name}__", left, left_label, right, right_label)
        if result is NotImplemented and left_kind in ATOMS and name != "mod":
            result = _dispatch(mirror, right, right_label, left, left_label)
        if result is not NotImplemented:
            return result
    if name in ("eq", "ne") and all(item is None or by_identity(item) for item in (left, right)):
        state.out = label
        return action(left, right)
    return observe(action, label, left, right)


def in_place(name: str, left: Any, left_label: bool, right: Any, right_label: bool) -> Any:
    member = f"__i{name}__"
    if is_value(left) or special(left, member) is None:
        return binary(name, left, left_label, right, right_label)
    if type(left) is list and name == "add":
        call_library(left.extend, left_label or right_label, (right,), {}, Shim)
        state.out = left_label
        return left
    result = call(getattr(left, member), left_label, Arguments((right,), int(right_label)))
    if result is NotImplemented:
        return binary(name, left, left_label, right, right_label)
    return result


def unary(name: str, operand: Any, label: bool) -> Any:
    if method := tracked_special(operand, f"__{name}__"):
        return call(method, False, Arguments((operand,), int(label)))
    return observe(getattr(operator, name), label, operand)


def truth(operand: Any, label: bool) -> bool:
    if type(operand) in ATOMS:
        state.out = label
        return bool(operand)
    if type(operand) is dict:
        state.out = label or has_secret_keys(operand)
        return bool(operand)
    own = type(operand) in CLASSES and not isinstance(operand, (list, dict, set))
    secret = label or (not own and marked(operand)) or _library_reads(operand, "__len__")
    return within(SECRET if secret else MOVING, bool, operand)  # type: ignore[no-any-return]


def _library_reads(item: object, name: str) -> bool:
    """Whether a method that the script's class inherits from a library could see a secret."""
    if type(item) not in CLASSES or special(item, name) is None or tracked_special(item, name):
        return False
    return deep(item)


def contains(container: Any, label: bool, item: Any, item_label: bool) -> bool:
    if type(container) in (set, dict, frozenset, defaultdict, Counter):
        secret = label or item_label or has_secret_keys(container) or keyed(item)
        return bool(within(SECRET if secret else PUBLIC, operator.contains, container, item))
    if type(container) in TRANSPARENT and by_identity(item):
        secret = label or item_label or marked(container)
        return bool(within(SECRET if secret else PUBLIC, operator.contains, container, item))
    result = _dispatch("__contains__", container, label, item, item_label)
    if result is NotImplemented:
        result = observe(operator.contains, label or item_label, container, item)
        if state.out and hasattr(type(container), "__next__"):
            wrote(container)
    return truth(result, state.out)


def element(container: Any, label: bool, key: Any, key_label: bool) -> Any:
    kind = type(container)
    if type(key) in ATOMS:
        if kind is str or kind is tuple or kind is bytes:
            return _on_atoms(label or key_label, operator.getitem, container, key)
        if kind is dict or kind is list or kind is bytearray:
            secret = label or key_label or is_secret_under(container, key)
            return _on_atoms(secret, operator.getitem, container, key)
    if method := tracked_special(container, "__getitem__"):
        return call(method, False, Arguments((container, key), label | key_label << 1))
    secret = label or key_label
    if kind in TRANSPARENT or is_value(container):
        secret = secret or marked(container) or keyed(key)
        try:
            return within(SECRET if secret else MOVING, operator.getitem, container, key)
        finally:
            if kind is defaultdict and state.out:
                wrote(container)  # it may have added the key
    return _through_library(operator.getitem, container, secret, key)


def _through_library(action: Any, container: Any, secret: bool, *operands: Any) -> Any:
    try:
        result = observe(action, secret, container, *operands)
    finally:
        found = state.out
        changes = action is not operator.getitem or hasattr(type(container), "__missing__")
        if found and changes and not isinstance(container, Remote):
            wrote(container)
    if not isinstance(container, (Remote, type, tuple)):
        if not isinstance(container, (dict, list)):
            link(container, operands)
        result = adopt(result, (container,), found, False)
    state.out = found
    return result


def set_element(
    container: Any, label: bool, key: Any, key_label: bool, value: Any, value_label: bool
) -> None:
    secret = label or key_label or value_label
    if (type(container) is dict or type(container) is list) and type(key) in ATOMS:
        container[key] = value
        if label or key_label or (secret and type(container) is list):
            wrote(container)
        elif secret:
            wrote_under(container, key)
    elif method := tracked_special(container, "__setitem__"):
        mask = label | key_label << 1 | value_label << 2
        call(method, False, Arguments((container, key, value), mask))
    elif type(container) in TRANSPARENT:
        copies = type(key) is slice or type(container) is bytearray
        secret = secret or keyed(key) or (copies and marked(value))
        _change(operator.setitem, container, secret, key, value)
    else:
        _through_library(operator.setitem, container, secret, key, value)


def update_element(
    name: str, container: Any, label: bool, key: Any, key_label: bool, right: Any, right_label: bool
) -> object:
    """`container[key] += right`. Returns the container if it is now a list with a secret in it."""
    old = element(container, label, key, key_label)
    new = in_place(name, old, state.out, right, right_label)
    set_element(container, label, key, key_label, new, state.out)
    return container if type(container) is list and MARKS.get(id(container)) == WRITTEN else state


def remove_element(container: Any, label: bool, key: Any, key_label: bool) -> None:
    if method := tracked_special(container, "__delitem__"):
        call(method, False, Arguments((container, key), label | key_label << 1))
    elif type(container) in TRANSPARENT:
        _change(operator.delitem, container, label or key_label or keyed(key), key)
    else:
        _through_library(operator.delitem, container, label or key_label, key)


def _change(action: Any, container: Any, secret: bool, *operands: Any) -> None:
    try:
        within(SECRET if secret else MOVING, action, container, *operands)
    finally:
        if state.out:
            wrote(container)


def text(item: Any, label: bool, conversion: str) -> str:
    """`str`, `repr` or `ascii`. A class's own method shows only the fields that it reads."""
    action = CONVERSIONS[conversion]
    if type(item) in CLASSES:
        name = "__str__" if conversion == "s" else "__repr__"
        if special(item, name) is object.__str__:
            name = "__repr__"
        if tracked_special(item, name):
            return within(SECRET if label else PUBLIC, action, item)  # type: ignore[no-any-return]
        if name == "__repr__" and conversion != "a" and hides_fields(item):
            return _record_text(item, label)
    return observe(action, label, item)  # type: ignore[no-any-return]


def hides_fields(item: Any) -> bool:
    """Whether it is of a dataclass whose generated `__repr__` leaves a field out."""
    owner = next(base for base in type(item).__mro__ if "__repr__" in vars(base))
    fields = vars(owner).get("__dataclass_fields__", {})
    code = getattr(getattr(vars(owner)["__repr__"], "__wrapped__", None), "__code__", None)
    is_generated = code is not None and code.co_filename == "<string>"
    return (
        is_generated
        and fields is special(item, "__dataclass_fields__")
        and not all(field.repr for field in fields.values())
    )


def _record_text(item: Any, label: bool) -> str:
    parts, secret = [], label
    for name, field in special(item, "__dataclass_fields__").items():
        if field.repr and field._field_type.name == "_FIELD":
            value = attribute(item, label, name)
            parts.append(f"{name}={text(value, state.out, 'r')}")
            secret = secret or state.out
    state.out = secret
    return f"{type(item).__qualname__}({', '.join(parts)})"


def formatted(item: Any, label: bool, conversion: str, spec: str, spec_label: bool) -> str:
    """One field of an f-string."""
    if conversion or (not spec and special(item, "__format__") is object.__format__):
        item = text(item, label, conversion or "s")
        label = state.out
    label = label or spec_label
    if type(item) in ATOMS:
        state.out = label
        return format(item, spec)
    if method := tracked_special(item, "__format__"):
        return call(method, False, Arguments((item, spec), -label))  # type: ignore[no-any-return]
    return observe(format, label, item, spec)  # type: ignore[no-any-return]
