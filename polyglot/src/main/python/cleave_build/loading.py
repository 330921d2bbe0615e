"""Finds and parses the modules that a script imports from beside it."""

import ast
import sys
from importlib.machinery import PathFinder
from typing import Any

from cleave_runtime.tracker.state import PREFIX

from .model import Fault, Imported, Module, Unit
from .scopes import Import, bound_name, is_main_guard
from .source import Source, decode

API = "cleave"
NATIVE_MODULES = ("ctypes", "_ctypes", "cffi")
NATIVE_SUFFIXES = (".so", ".pyd", ".dylib")
# GraalPy has the Python half of these, but not the native half.
BROKEN_MODULES = ("curses", "dbm", "idlelib", "sqlite3", "tkinter", "turtle")


class Loader:
    def __init__(self, natives: Any, main: str) -> None:
        self.natives = natives
        self.folder = main[: main.rfind("/") + 1]
        self.errors: list[Fault] = []
        self.modules: dict[str, Module] = {}
        self.standard: set[str] = set()
        if self._load("__main__", main, False) is None:
            self.error(main, 1, "the file cannot be read", "Check its name.")

    def error(self, path: str, line: int, what: str, fix: str) -> None:
        self.errors.append({"file": path, "line": line, "what": what, "fix": fix})

    def _load(self, name: str, path: str, is_package: bool) -> Module | None:
        data = self.natives.read(path)
        if not isinstance(data, str):
            return None
        module = Module(len(self.modules), name, Source(path, ""), is_package)
        self.modules[name] = module
        try:
            module.source = Source(path, decode(data.encode("latin-1")))
            module.tree = module.source.parse()
        except SyntaxError as error:
            # The rest of the parser's message may quote the source.
            reason = (error.msg or "").split("'")[0].split('"')[0].rstrip(" (:.")
            self.error(path, error.lineno or 1, f"syntax error: {reason}", "Correct the line.")
        except (ValueError, LookupError):
            what = "the file is not text in UTF-8, or in the encoding that it declares"
            self.error(path, 1, what, "Save it as UTF-8.")
        self._add_units(module, module.tree.body, False)
        for unit in module.units:
            self._scan(unit)
        return module

    def _add_units(self, module: Module, statements: list[ast.stmt], guarded: bool) -> None:
        for node in statements:
            if isinstance(node, ast.If) and is_main_guard(node) and not node.orelse:
                self._add_units(module, node.body if module.number == 0 else [], True)
            elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
                module.units.append(Unit(module, node, guarded))

    def _scan(self, unit: Unit) -> None:
        optional = {
            statement
            for node in unit.nodes
            if isinstance(node, ast.Try) and any(map(_catches_import_errors, node.handlers))
            for statement in node.body
        }
        for node in unit.nodes:
            if isinstance(node, Import):
                self._import(unit.module, node, node in optional)
            elif isinstance(node, ast.Name | ast.arg | ast.Attribute | ast.keyword):
                name = (
                    getattr(node, "id", 0) or getattr(node, "arg", 0) or getattr(node, "attr", "")
                )
                if str(name).startswith(PREFIX):
                    what = f"names that start with {PREFIX} are Cleave's own"
                    self.error(unit.module.source.path, node.lineno, what, "Rename it.")

    def _import(self, module: Module, node: Import, optional: bool) -> None:
        loads, binds = module.loads.setdefault(node, []), module.binds.setdefault(node, [])
        for alias in node.names:
            dotted = alias.name if isinstance(node, ast.Import) else self._absolute(module, node)
            found = self._find(module, node, dotted, optional) if dotted else None
            if found is None:
                continue
            loads += found
            name = bound_name(alias)
            if isinstance(node, ast.Import):
                target = dotted if alias.asname else name
                bound = [Imported(name, self.modules[target] if found else target, None)]
            elif found:
                bound = self._members(found[-1], alias, loads)
            else:
                bound = self._standard_members(module, dotted, alias, optional)
            binds += bound
            if alias.name != "*":
                module.by_alias[alias] = bound[0]

    def _absolute(self, module: Module, node: ast.ImportFrom) -> str:
        if not node.level:
            return node.module or ""
        parts = module.package.split(".") if module.package else []
        if node.level > len(parts):
            what = "a relative import reaches above its package"
            self.error(module.source.path, node.lineno, what, "Import the module by its full name.")
            return ""
        return ".".join((*parts[: len(parts) - node.level + 1], *filter(None, [node.module])))

    def _members(self, owner: Module, alias: ast.alias, loads: list[Module]) -> list[Imported]:
        if alias.name == "*":
            return [Imported("*", owner, "*")]
        is_own = any(name == alias.name for unit in owner.units for name, node in unit.bound
                     if not isinstance(node, ast.alias))  # fmt: skip
        child = owner.package == owner.name and not is_own and self._child(owner, alias.name)
        if child:
            loads.append(child)
        return [Imported(bound_name(alias), owner, alias.name)]

    def _standard_members(
        self, module: Module, dotted: str, alias: ast.alias, optional: bool
    ) -> list[Imported]:
        module.postponed |= (dotted, alias.name) == ("__future__", "annotations")
        if alias.name != "*":
            if dotted != API:
                self.standard.add(f"{dotted}.{alias.name}")
            return [Imported(bound_name(alias), dotted, alias.name)]
        if dotted == API:
            names = ["secret", "declassify", "trusted", "LeakError"]
        elif optional and not _is_standard(dotted):
            names = []
        else:
            library = __import__(dotted, fromlist=["*"])
            names = getattr(library, "__all__", [n for n in dir(library) if not n.startswith("_")])
        return [Imported(name, dotted, name) for name in names]

    def _child(self, parent: Module | None, name: str) -> Module | None:
        dotted = f"{parent.name}.{name}" if parent else name
        base = self.folder + dotted.replace(".", "/")
        child = (
            self.modules.get(dotted)
            or self._load(dotted, base + "/__init__.py", True)
            or self._load(dotted, base + ".py", False)
        )
        if child is None and (parent or not _is_standard(name)) and self._entries(base):
            child = Module(len(self.modules), dotted, Source(base + "/", ""), True)
            self.modules[dotted] = child  # a package without an __init__.py
        if child and parent:
            parent.children[name] = child
        return child

    def _entries(self, folder: str) -> list[str]:
        listed = self.natives.list(folder or ".")
        return listed.split("\n") if isinstance(listed, str) else []

    def _find(self, module: Module, node: Import, dotted: str, optional: bool) -> Any:
        """The program's modules from the top package down, [] for a standard one, or None."""
        parts = dotted.split(".")
        chain: list[Module] = []
        if parts[0] != API and parts[0] not in sys.builtin_module_names:
            for part in parts:
                if (child := self._child(chain[-1] if chain else None, part)) is None:
                    break
                chain.append(child)
        if len(chain) == len(parts) or dotted == API:
            return chain
        folder = self.folder + "/".join(parts[: len(chain)])
        is_native = parts[0] in NATIVE_MODULES or any(
            entry.startswith(parts[len(chain)] + ".") and entry.endswith(NATIVE_SUFFIXES)
            for entry in self._entries(folder)
        )
        if not chain and not is_native and _is_standard(dotted):
            self.standard.add(dotted)
            return []
        if is_native:
            what, fix = f"{dotted} is a native extension", "Use a module written in Python."
        elif optional:
            return [] if not chain else None
        elif parts[0] in sys.stdlib_module_names and not chain:
            what, fix = f"the module {dotted} is not available on GraalPy", "Do without it."
        else:
            what = f"the module {dotted} is not available, in the library or beside the script"
            fix = "If it is written in Python, copy it into the script's folder."
        self.error(module.source.path, node.lineno, what, fix)
        return None


def _is_standard(dotted: str) -> bool:
    """Looks for the module's file, since importing it would take long."""
    top, *rest = dotted.split(".")
    if top not in sys.stdlib_module_names or top in BROKEN_MODULES:
        return False
    if dotted in sys.modules or dotted in (*sys.builtin_module_names, "os.path"):
        return True
    spec = PathFinder.find_spec(top)
    for part in rest:
        folders = spec and spec.submodule_search_locations
        spec = PathFinder.find_spec(part, folders) if folders else None
    return spec is not None


def _catches_import_errors(handler: ast.ExceptHandler) -> bool:
    caught = ast.unparse(handler.type) if handler.type else "ImportError"
    return "ImportError" in caught or "ModuleNotFoundError" in caught
