"""Exceptions cross with their class, message, arguments and fields, and without their stack."""

from __future__ import annotations

import builtins
import sys

from ..tracker.marks import fields_of
from ..tracker.state import PREFIX, LeakError
from .kinds import require, set_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MESSAGE = PREFIX + "message"
MOST_STAND_INS = 256
_stand_ins: dict[tuple[type, str], type] = {}


def take_apart(error: BaseException, message: str, shared: dict[type, int], whole: bool) -> Any:
    """Lists the classes from the most exact on, for the other side to take the first it has."""
    lineage = [
        shared.get(kind, f"{kind.__module__}:{kind.__name__}")
        for kind in type(error).__mro__
        if issubclass(kind, BaseException) and kind not in _stand_ins.values()
    ]
    arguments = list(error.args) if whole else [message]
    if whole and isinstance(error, OSError) and error.filename and len(arguments) == 2:
        arguments.append(error.filename)
    fields = {k: v for k, v in fields_of(error).items() if whole and not k.startswith(PREFIX)}
    return [type(error).__name__, message, lineage, arguments, fields, whole]


def put_together(parts: list[Any], shared: dict[int, type]) -> BaseException:
    """Java sends only a name and a message."""
    name, message, lineage, arguments, fields, whole = (
        parts if len(parts) == 6 else (*parts[:2], [f"builtins:{parts[0]}"], [parts[1]], {}, False)
    )
    message = "" if message is None else message
    require(type(name) is str and type(message) is str, "an exception without a name")
    require(type(arguments) is list and type(fields) is dict, "an exception without its fields")
    kind: Any = next(filter(None, (_find(entry, shared) for entry in lineage)), Exception)
    is_scripts = kind in shared.values()
    error = _build(kind, arguments)
    set_fields(error, fields)
    if kind.__name__ != name or not (is_scripts and whole or _says(error, message, is_scripts)):
        error = _build(_stand_in(kind, name), arguments)
        set_fields(error, fields)
        error.__dict__[MESSAGE] = message
    return error


def _find(entry: object, shared: dict[int, type]) -> type | None:
    kind: object
    if isinstance(entry, str):
        module, _, name = entry.partition(":")
        is_standard = module.partition(".")[0] in sys.stdlib_module_names and module in sys.modules
        kind = vars(sys.modules[module]).get(name) if is_standard else None
        kind = LeakError if entry == "cleave:LeakError" else kind
    else:
        kind = shared.get(entry) if isinstance(entry, int) else None
    return kind if isinstance(kind, type) and issubclass(kind, BaseException) else None


def _build(kind: Any, arguments: list[Any]) -> BaseException:
    """Runs only a builtin's constructor, since another may take other arguments than it keeps."""
    native = next(base for base in kind.__mro__ if vars(builtins).get(base.__name__) is base)
    try:
        error: BaseException = native.__new__(kind, *arguments)
        native.__init__(error, *arguments)
    except (TypeError, ValueError):
        error = BaseException.__new__(Exception if issubclass(kind, BaseExceptionGroup) else kind)
        error.args = tuple(arguments)
    return error


def _says(error: BaseException, message: str, is_scripts: bool) -> bool:
    if is_scripts:
        return type(error).__str__ is Exception.__str__
    return (
        all(type(part) in (str, int) for part in error.args)
        and message in str(error)
        or (type(error) is KeyError or type(error).__str__ is Exception.__str__)
    )


def _stand_in(base: type, name: str) -> type:
    """A subclass with the name that the exception had, which shows the message that it had."""
    if (base, name) not in _stand_ins:
        if len(_stand_ins) >= MOST_STAND_INS:
            return base
        body = {"__str__": lambda self: self.__dict__[MESSAGE], "__module__": base.__module__}
        _stand_ins[base, name] = type(name, (base,), body)
    return _stand_ins[base, name]
