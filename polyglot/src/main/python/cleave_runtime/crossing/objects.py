"""Decides how each object crosses, and keeps the tables of those that cross by reference."""

from __future__ import annotations

from _weakref import ref

from ..tracker.marks import Opaque
from ..tracker.tables import family
from . import errors, kinds
from .kinds import require
from .proxies import Proxy, function_class, proxy_class
from .tape import RECEIVERS, SENDERS, Uncrossable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .bridge import Bridge

MOST_PROXY_CLASSES = 1024
FIRST_SWEEP = 256


class Objects:
    def __init__(self, bridge: Bridge) -> None:
        self.bridge = bridge
        self.side = bridge.side
        self.inspect = self.side.inspect
        # Both tables count crossings, so that a release cannot overtake a handle on its way.
        self.lent: dict[int, list[Any]] = {}  # handle: object, times sent
        self.handles: dict[int, int] = {}
        self.last_handle = 0
        self.proxies: dict[int, list[Any]] = {}  # handle: weak proxy, times received
        self.sweep_at = FIRST_SWEEP
        self.classes: dict[Any, type[Proxy]] = {None: function_class(bridge)}

    def reference(self, item: Any) -> tuple[int, int, Any] | None:
        """The tag, the handle and the description of an object that is not to be copied."""
        if type(item) is list or type(item) is dict or type(item) is tuple:
            return None
        if isinstance(item, Proxy):
            return RECEIVERS, item._handle, None
        if self._kind(item):
            return None
        description = self.side.describe(item)
        if id(item) not in self.handles:
            self.last_handle += 1
            self.handles[id(item)] = self.last_handle
            self.lent[self.last_handle] = [item, 0]
        handle = self.handles[id(item)]
        self.lent[handle][1] += 1
        return SENDERS, handle, description

    def own(self, handle: int) -> Any:
        require(handle in self.lent, "a handle that it was not given")
        return self.lent[handle][0]

    def release(self, handles: list[Any], counts: list[Any] | None = None) -> None:
        for at, handle in enumerate(handles):
            handle = handle if type(handle) is int else self.handles.get(id(handle), 0)
            if entry := self.lent.get(handle):
                entry[1] -= entry[1] if counts is None else counts[at]
                if entry[1] <= 0:
                    del self.lent[handle], self.handles[id(entry[0])]

    def proxy(self, handle: int, description: Any) -> Proxy:
        entry = self.proxies.setdefault(handle, [lambda: None, 0])
        entry[1] += 1
        proxy: Proxy | None = entry[0]()
        if proxy is None:
            proxy = object.__new__(self._proxy_class(description))
            object.__setattr__(proxy, "_handle", handle)
            entry[0] = ref(proxy)
        return proxy

    def _proxy_class(self, description: Any) -> type[Proxy]:
        if description is None:
            return self.classes[None]
        name, lineage, methods = description
        key = (name, tuple(lineage), tuple(methods))
        require(
            all(type(part) is str for part in (name, *methods))
            and all(type(part) is int for part in lineage),
            "an object without a description",
        )
        if key not in self.classes:
            require(len(self.classes) < MOST_PROXY_CLASSES, "objects of too many classes")
            self.classes[key] = proxy_class(self.bridge, *key)
            program = self.side.program
            if program.tell_enclave and any(unit in program.classes for unit in lineage):
                from ..outside.bases import know_bases

                know_bases(program)
        return self.classes[key]

    def collected(self) -> list[Any] | None:
        """Now and then, a request that releases the handles whose proxies are gone."""
        if len(self.proxies) < self.sweep_at:
            return None
        gone = [handle for handle, (proxy, _) in self.proxies.items() if proxy() is None]
        counts = [self.proxies.pop(handle)[1] for handle in gone]
        self.sweep_at = max(FIRST_SWEEP, 2 * len(self.proxies))
        return ["release", gone, counts] if gone else None

    def _kind(self, item: Any) -> str | None:
        kind = type(item)
        name = kind.__name__
        if isinstance(item, BaseException):
            return "error"
        if name == "Fields" and kind.__module__.startswith("cleave_runtime."):
            return "map"
        if kinds.MUTABLE.get(name) is kind:
            return "map" if self.bridge.to_java and isinstance(item, dict) else name
        module = family(kind.__module__).removeprefix("py")
        if name in kinds.IMMUTABLE and kinds.IMMUTABLE[name][0] == module:
            return name
        if kind in self.side.shared_classes():
            if type(kind).__module__ == "enum":
                return "member"
            if isinstance(item, tuple):
                return "record"
            return None if isinstance(item, (str, int, float, bytes, frozenset)) else "instance"
        if isinstance(item, type):
            known = item in self.side.shared_classes() or item in kinds.BUILTIN_CLASSES.values()
            return "class" if known else None
        is_view = name == "View" and isinstance(item, Opaque) or name.startswith("dict_")
        if is_view and not hasattr(item, "__next__"):
            return "view"
        return "tuple" if isinstance(item, tuple) and not self.side.owns(kind) else None

    def is_mutable(self, item: object) -> bool:
        kind = type(item)
        if kind is list or kind is dict:
            return True
        return kind is not tuple and (self._kind(item) or "") in (*kinds.MUTABLE, "instance")

    def take_apart(self, item: Any) -> tuple[str, list[Any], bool]:
        """The kind, the parts, and whether the object can be made before its parts are."""
        kind = self._kind(item) or ""
        shared = self.side.shared_classes()
        if kind in kinds.IMMUTABLE:
            return kind, kinds.IMMUTABLE[kind][1](item), False
        if kind == "map":
            return kind, [part for pair in dict.items(item) for part in pair], False
        if kind in kinds.MUTABLE:
            header = [] if self.bridge.to_java else kinds.header(item)
            return kind, header + kinds.contents(item), True
        if kind == "instance":
            return kind, [shared[type(item)], *kinds.contents(item)], True
        if kind == "error":
            message, whole = self.side.message_of(item)
            return kind, errors.take_apart(item, message, shared, whole), False
        if kind == "member":
            return kind, [shared[type(item)], item._name_, item._value_], False
        if kind == "record":
            return kind, [shared[type(item)], *tuple.__iter__(item)], False
        if kind == "class":
            return kind, [shared.get(item, item.__name__)], False
        if kind == "view":
            return kind, list(item), False
        raise Uncrossable(type(item).__name__)

    def _shared(self, variable: object) -> Any:
        found = [kind for kind, known in self.side.shared_classes().items() if known == variable]
        require(type(variable) is int and found, "an object of a class that is not on both sides")
        return found[0]

    def empty(self, kind: str, header: list[Any]) -> Any:
        if kind != "instance":
            return kinds.create(kinds.MUTABLE[kind], header)
        shared = self._shared(header[0])
        require(
            type(shared).__module__ != "enum" and not issubclass(shared, (type, BaseException)),
            "an instance of a class that has none to copy",
        )
        return (kinds.native_base(shared) or object).__new__(shared)

    def put_together(self, kind: str, parts: list[Any]) -> Any:
        if kind in kinds.IMMUTABLE:
            require(
                kind in ("tuple", "frozenset") or not any(isinstance(p, Opaque) for p in parts),
                "a reference where a number belongs",
            )
            return kinds.IMMUTABLE[kind][2](*parts)
        if kind == "error":
            shared = {variable: it for it, variable in self.side.shared_classes().items()}
            return errors.put_together(parts, shared)
        if kind == "member":
            members = self._shared(parts[0])
            require(type(members).__module__ == "enum", "a member of a class that is no enum")
            if parts[1] in members._member_map_ or type(parts[2]) is not int:
                return members._member_map_[parts[1]]
            return members(parts[2])  # flags that are combined
        if kind == "record":
            record = self._shared(parts[0])
            size = len(getattr(record, "_fields", parts[1:]))
            require(size == len(parts) - 1, "a named tuple of the wrong size")
            return tuple.__new__(record, parts[1:])
        if kind == "class":
            return kinds.BUILTIN_CLASSES.get(parts[0]) or self._shared(parts[0])
        if kind == "map":
            return dict(zip(parts[::2], parts[1::2], strict=True))
        require(kind == "view", "a value of an unknown kind")
        return parts
