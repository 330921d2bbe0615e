"""Finds the scope that each name belongs to."""

import ast
from typing import Any

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Import = ast.Import | ast.ImportFrom


class Scope:
    def __init__(self, node: ast.AST | None, parent: "Scope | None", number: int) -> None:
        self.node = node
        self.parent = parent
        self.number = number
        self.bindings: dict[str, list[ast.AST]] = {}
        self.globals: set[str] = set()
        self.nonlocals: set[str] = set()
        # What may be assigned in the middle of an expression: by `:=`, or from an inner function.
        self.volatile: set[str] = set()
        self.is_generator = isinstance(node, ast.GeneratorExp)
        self.is_class = isinstance(node, ast.ClassDef)
        self.is_module = parent is None
        self.class_name: str = (
            node.name if isinstance(node, ast.ClassDef) else parent.class_name if parent else ""
        )

    def owner(self, name: str) -> "Scope":
        """The scope whose variable the name means here."""
        scope = self
        while scope.parent is not None:
            if scope is self or not scope.is_class:
                if name in scope.globals:
                    break
                if name in scope.bindings and name not in scope.nonlocals:
                    return scope
            scope = scope.parent
        while scope.parent is not None:
            scope = scope.parent
        return scope

    def statements_scope(self) -> "Scope":
        """The nearest that is no comprehension."""
        scope = self
        while isinstance(scope.node, Comprehension) and scope.parent is not None:
            scope = scope.parent
        return scope

    def mangled(self, name: str) -> str:
        owner = self.class_name.lstrip("_")
        private = owner and name.startswith("__") and not name.endswith("__")
        return f"_{owner}{name}" if private else name


def parameters(arguments: ast.arguments) -> list[ast.arg]:
    """In the order: positional, the starred one, keyword-only, the double-starred one."""
    every = (*arguments.posonlyargs, *arguments.args, arguments.vararg, *arguments.kwonlyargs)
    return [parameter for parameter in (*every, arguments.kwarg) if parameter]


def bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def is_main_guard(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.If)
        and isinstance(node.test, ast.Compare)
        and ast.unparse(node.test) in ("__name__ == '__main__'", "'__main__' == __name__")
    )


def is_for_type_checkers(node: ast.AST) -> bool:
    test = getattr(node, "test", None) if isinstance(node, ast.If) else None
    return "TYPE_CHECKING" in (getattr(test, "id", None), getattr(test, "attr", None))


class Scopes:
    """Walks a module's statements, one at a time."""

    def __init__(self) -> None:
        self.module = Scope(None, None, 0)
        self.around: dict[ast.AST, Scope] = {}
        self.inside: dict[ast.AST, Scope] = {}
        self.annotations: set[ast.AST] = set()
        self._nodes: list[ast.AST] = []
        self._bound: list[tuple[str, ast.AST]] = []

    def walk(self, statement: ast.stmt) -> tuple[list[ast.AST], list[tuple[str, ast.AST]]]:
        """Returns all its nodes, parents first, and each binding of a module variable in it."""
        self._nodes, self._bound = [], []
        self._visit(statement, self.module)
        of_module = []
        for name, node in self._bound:
            scope = self.around[node]
            owner = scope.owner(name)
            if owner is not scope:
                owner.volatile.add(name)
                owner.bindings.setdefault(name, []).append(node)
            if owner.is_module:
                of_module.append((name, node))
        return self._nodes, of_module

    def _bind(self, name: str | None, node: ast.AST, scope: Scope) -> None:
        if name:
            scope.bindings.setdefault(name, []).append(node)
            self._bound.append((name, node))

    def _open(self, node: ast.AST, parent: Scope) -> Scope:
        scope = self.inside[node] = Scope(node, parent, len(self.inside) + 1)
        return scope

    def _all(self, nodes: Any, scope: Scope) -> None:
        for node in nodes:
            if node is not None:
                self._visit(node, scope)

    def _annotation(self, node: ast.AST | None, scope: Scope) -> None:
        start = len(self._nodes)
        self._all([node], scope)
        self.annotations.update(self._nodes[start:])

    def _visit(self, node: Any, scope: Scope) -> None:
        self._nodes.append(node)
        self.around[node] = scope
        kind = type(node)
        if kind is ast.Name:
            if type(node.ctx) is not ast.Load:
                self._bind(node.id, node, scope)
        elif kind is ast.Constant:
            pass
        elif isinstance(node, Function):
            self._function(node, scope)
        elif kind is ast.ClassDef:
            self._all((*node.decorator_list, *node.bases, *node.keywords), scope)
            self._bind(node.name, node, scope)
            self._all(node.body, self._open(node, scope))
        elif isinstance(node, Comprehension):
            self._comprehension(node, scope)
        elif kind is ast.NamedExpr:
            self._visit(node.value, scope)
            self._visit(node.target, scope.statements_scope())
            scope.statements_scope().volatile.add(node.target.id)
        elif kind is ast.AnnAssign:
            self._annotation(node.annotation, scope)
            self._all((node.value, node.target), scope)
        elif is_for_type_checkers(node):
            self._all(node.orelse, scope)
        else:
            self._other(node, scope)

    def _other(self, node: Any, scope: Scope) -> None:
        kind = type(node)
        if kind is ast.Global:
            scope.globals.update(node.names)
        elif kind is ast.Nonlocal:
            scope.nonlocals.update(node.names)
        elif kind is ast.alias:
            self._bind(bound_name(node) if node.name != "*" else None, node, scope)
        elif kind in (ast.ExceptHandler, ast.MatchAs, ast.MatchStar):
            self._bind(node.name, node, scope)
        elif kind is ast.MatchMapping:
            self._bind(node.rest, node, scope)
        elif kind in (ast.Yield, ast.YieldFrom):
            scope.is_generator = True
        for field in node._fields:
            if field not in ("ctx", "op", "ops"):
                value = getattr(node, field, None)
                for child in value if type(value) is list else (value,):
                    if isinstance(child, ast.AST):
                        self._visit(child, scope)

    def _function(self, node: Any, scope: Scope) -> None:
        defaults = (*node.args.defaults, *node.args.kw_defaults)
        self._all((*getattr(node, "decorator_list", ()), *defaults), scope)
        self._bind(getattr(node, "name", None), node, scope)
        self._annotation(getattr(node, "returns", None), scope)
        inner = self._open(node, scope)
        for parameter in parameters(node.args):
            self._annotation(parameter.annotation, scope)
            self._nodes.append(parameter)
            self.around[parameter] = inner
            self._bind(parameter.arg, parameter, inner)
        self._all([node.body] if type(node) is ast.Lambda else node.body, inner)

    def _comprehension(self, node: Any, scope: Scope) -> None:
        inner = self._open(node, scope)
        for at, clause in enumerate(node.generators):
            self._nodes.append(clause)
            self.around[clause] = inner
            self._visit(clause.iter, inner if at else scope)
            self._all((clause.target, *clause.ifs), inner)
        self._all((node.key, node.value) if type(node) is ast.DictComp else (node.elt,), inner)
