"""Stand-ins for the other side's functions, classes and objects."""

from __future__ import annotations

from types import MethodType

from ..tracker.marks import Remote
from ..tracker.tables import PROTOCOLS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .bridge import Bridge


class Proxy(Remote):
    """An object of the other side's. A subclass for each of its classes has the methods."""

    __slots__ = ("_handle", "__weakref__")
    _handle: int
    _bridge: Bridge
    _lineage: tuple[int, ...] = ()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(self)._bridge.get(self, name)

    def __setattr__(self, name: str, value: object) -> None:
        type(self)._bridge.ask(["set", self, name, value])


def _forward(name: str | None) -> Callable[..., Any]:
    def method(self: Proxy, /, *arguments: object, **keywords: object) -> Any:
        if name == "__exit__":
            # No traceback crosses, and the other side takes the class from the value.
            arguments = (None, arguments[1], None)
        return type(self)._bridge.apply(self, name, arguments, keywords)

    return method


def proxy_class(bridge: Bridge, name: str, lineage: tuple[int, ...], methods: Any) -> type[Proxy]:
    body: dict[str, Any] = {"__slots__": (), "_bridge": bridge, "_lineage": lineage}
    for method in methods:
        if method in PROTOCOLS or not (method.startswith("__") or hasattr(Proxy, method)):
            body.setdefault(method, _forward(method))
    if "__eq__" in body:
        body.setdefault("__hash__", None)
    return type(name, (Proxy,), body)


def _bind(function: Any, instance: object, owner: object = None) -> Any:
    """In a class, a function of the other side's is a method like any other."""
    return function if instance is None else MethodType(function, instance)


def function_class(bridge: Bridge) -> type[Proxy]:
    body = {"__slots__": (), "_bridge": bridge, "__call__": _forward(None), "__get__": _bind}
    return type("function", (Proxy,), {**body, "__name__": property(lambda _: "<callback>")})


class Stub(Remote):
    """A top-level function or class that only the other side has."""

    _bridge: Bridge
    _unit: int

    def __init__(self, bridge: Bridge, unit: int, name: str) -> None:
        vars(self).update(_bridge=bridge, _unit=unit, __name__=name, __qualname__=name)

    def __call__(self, /, *arguments: object, **keywords: object) -> Any:
        return self._bridge.apply(self._unit, None, arguments, keywords)


class ClassStub(Stub):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._bridge.get(self._unit, name)

    def __setattr__(self, name: str, value: object) -> None:
        self._bridge.ask(["set", self._unit, name, value])

    def __instancecheck__(self, item: object) -> bool:
        return isinstance(item, Proxy) and self._unit in type(item)._lineage


class Loan:
    """A module variable of the other side's. Code reads `value` if it is `fresh`, else fetches."""

    def __init__(self, bridge: Bridge, variable: int, name: str, stable: bool) -> None:
        self.bridge = bridge
        self.variable = variable
        self.name = name
        self.stable = stable
        self.fresh = False
        self.value: Any = None

    def fetch(self) -> Any:
        self.value = self.bridge.borrow(["fetch", self.variable], self.name, self)
        self.fresh = True
        return self.value
