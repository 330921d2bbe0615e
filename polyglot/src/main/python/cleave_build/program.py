"""A whole program, with each name resolved to what it means across modules."""

import ast
import builtins
from typing import Any

from cleave_runtime.tracker.state import PREFIX

from .loading import API, Loader
from .model import Imported, Module, Unit, Variable

Meaning = Variable | Module | None
API_FUNCTIONS = ("secret", "declassify", "trusted")


class Program:
    def __init__(self, natives: Any, main: str) -> None:
        loader = Loader(natives, main)
        self.errors = loader.errors
        self.error = loader.error
        self.standard = sorted(loader.standard)
        self.modules = list(loader.modules.values())
        self.variables: list[Variable] = []
        self._declared: set[Module] = set()
        for module in self.modules:
            self._declare(module)
        self.units = [unit for module in self.modules for unit in module.units]
        for number, unit in enumerate(self.units):
            unit.number = number
            self._classify(unit)
            self._check_imports(unit)

    def _declare(self, module: Module) -> None:
        if module in self._declared:
            return
        self._declared.add(module)
        for unit in list(module.units):
            for node in unit.nodes:
                if node in module.binds and module.scopes.around[node].is_module:
                    self._declare_imports(unit, node)
            for name, node in unit.bound:
                if not (isinstance(node, ast.alias) and module.scopes.around[node].is_module):
                    is_top = module.scopes.around[node].is_module
                    self._variable(unit, name, getattr(node, "lineno", unit.line), is_top)

    def _variable(self, unit: Unit, name: str, line: int, defines: bool) -> Variable:
        """Only the first statement that assigns a variable defines it; each def and import does."""
        module = unit.module
        if name not in module.variables:
            module.variables[name] = Variable(len(self.variables), module, name)
            module.variables[name].line = line
            self.variables.append(module.variables[name])
        variable = module.variables[name]
        is_first = not variable.definers or unit.kind != "statement"
        if defines and is_first and unit not in variable.definers:
            variable.definers.append(unit)
        return variable

    def _declare_imports(self, unit: Unit, statement: ast.AST) -> None:
        module = unit.module
        binds = module.binds[statement]
        for star in [bound for bound in binds if bound.member == "*"]:
            assert isinstance(star.module, Module)
            self._declare(star.module)
            binds.remove(star)
            binds += (Imported(name, star.module, name) for name in star.module.public_names())
        for bound in binds:
            if isinstance(bound.module, str):
                variable = self._variable(unit, bound.name, unit.line, True)
                variable.standard = ".".join(filter(None, (bound.module, bound.member)))
                continue
            if unit.kind == "link" and self._parts_ways(module, bound):
                self._copy_on_import(unit, bound)
            module.aliases[bound.name] = bound

    def _parts_ways(self, module: Module, bound: Imported) -> bool:
        """Whether either module goes on to assign its own name for the imported value."""
        assert isinstance(bound.module, Module)
        bindings = module.scopes.module.bindings.get(bound.name, ())
        return bound.member is not None and (
            bound.member in bound.module.scopes.module.volatile
            or any(not isinstance(node, ast.alias) for node in bindings)
        )

    def _copy_on_import(self, link: Unit, bound: Imported) -> None:
        """Makes `from m import x` a link to a hidden name, and a statement that assigns x."""
        name, bound.name = bound.name, f"{PREFIX}from_{bound.name}"
        assignment = ast.parse(f"{name} = {bound.name}").body[0]
        for node in ast.walk(assignment):
            ast.copy_location(node, link.node)
        unit = Unit(link.module, assignment, link.guarded)
        unit.made_up = True
        link.module.units.insert(link.module.units.index(link) + 1, unit)
        self._variable(unit, name, link.line, True)

    def _classify(self, unit: Unit) -> None:
        """A lambda that is a variable's only value is a function like any other."""
        node = unit.node
        if isinstance(node, ast.Assign) and [type(t) for t in node.targets] == [ast.Name]:
            name, value = node.targets[0].id, node.value  # type: ignore[attr-defined]
            if isinstance(value, ast.Call) and self.api(unit.module, value) == "trusted":
                value = value.args[0] if value.args else value
            if isinstance(value, ast.Lambda) and len(unit.module.scopes.module.bindings[name]) == 1:
                unit.kind, unit.name = "function", name

    def _check_imports(self, unit: Unit) -> None:
        for node in unit.nodes:
            for bound in unit.module.binds.get(node, ()):
                if isinstance(bound.module, Module):
                    is_missing = bound.member != "*" and self.imported(bound) is None
                else:
                    names = (None, *API_FUNCTIONS, "LeakError")
                    is_missing = bound.module == API and bound.member not in names
                if is_missing and not self.errors:
                    what = f"the module has nothing named {bound.member}"
                    line = getattr(node, "lineno", unit.line)
                    self.error(unit.module.source.path, line, what, "Correct the import.")

    def lookup(self, module: Module, name: str, depth: int = 0) -> Meaning:
        if name in module.variables:
            return module.variables[name]
        if name in module.aliases and depth < len(self.modules):
            return self.imported(module.aliases[name], depth + 1) or module.children.get(name)
        return module.children.get(name)

    def imported(self, bound: Imported, depth: int = 0) -> Meaning:
        if isinstance(bound.module, str):
            return None
        return self.lookup(bound.module, bound.member, depth) if bound.member else bound.module

    def _local_import(self, module: Module, node: ast.Name) -> Imported | None:
        bindings = module.scopes.around[node].owner(node.id).bindings.get(node.id, ())
        imports = [module.by_alias.get(binding) for binding in bindings]
        return imports[0] if imports and all(imports) else None

    def is_global(self, module: Module, node: ast.Name) -> bool:
        return module.scopes.around[node].owner(node.id).is_module

    def meaning(self, module: Module, node: ast.AST) -> Meaning:
        """The program's module variable or module that a name, or `module.name`, stands for."""
        if isinstance(node, ast.Attribute):
            owner = self.meaning(module, node.value)
            return self.lookup(owner, node.attr) if isinstance(owner, Module) else None
        if not isinstance(node, ast.Name):
            return None
        if self.is_global(module, node):
            is_own = node.id in module.variables or node.id in module.aliases
            return self.lookup(module, node.id) if is_own else None
        bound = self._local_import(module, node)
        return self.imported(bound) if bound else None

    def dotted(self, module: Module, node: ast.AST) -> str:
        """The name in the standard library of what an expression stands for, or nothing."""
        meaning = self.meaning(module, node)
        if isinstance(meaning, Variable):
            is_sure = len(meaning.module.scopes.module.bindings.get(meaning.name, ())) <= len(
                meaning.definers
            )
            return meaning.standard if is_sure or meaning.standard.startswith(API) else ""
        if isinstance(node, ast.Attribute):
            owner = self.dotted(module, node.value)
            return owner and f"{owner}.{node.attr}"
        if meaning is None and isinstance(node, ast.Name):
            if self.is_global(module, node):
                return f"builtins.{node.id}" if hasattr(builtins, node.id) else ""
            bound = self._local_import(module, node)
            if bound and isinstance(bound.module, str):
                return ".".join(filter(None, (bound.module, bound.member)))
        return ""

    def api(self, module: Module, node: ast.AST) -> str:
        """Which function of `cleave` an expression names or calls, if any."""
        dotted = self.dotted(module, node.func if isinstance(node, ast.Call) else node)
        owner, _, name = dotted.partition(".")
        return name if owner == API and name in API_FUNCTIONS else ""

    def reaches(self, start: Module, goal: Module) -> bool:
        """Whether importing one module may import the other."""
        seen, pending = {start}, [start]
        while pending:
            for loaded in pending.pop().loads.values():
                pending += (module for module in loaded if module not in seen)
                seen.update(loaded)
        return goal in seen
