"""Lets a script that is marked for Cleave run unsplit on CPython. Nothing is protected there."""

from collections.abc import Callable
from typing import TypeVar

__all__ = ["LeakError", "declassify", "secret", "trusted"]

_Value = TypeVar("_Value")
_Code = TypeVar("_Code", bound=Callable[..., object])


class LeakError(Exception):
    """What a call raises when a secret would have left the enclave. An unsplit script sees none."""


def secret(value: _Value) -> _Value:
    """Makes a value secret, with all that it reaches and all that is computed from it."""
    return value


def declassify(value: _Value) -> _Value:
    """Returns a value that may leave the enclave. The original stays secret."""
    return value


def trusted(function_or_class: _Code) -> _Code:
    """Puts a top-level function or class in the enclave, whether or not it touches a secret."""
    return function_or_class
