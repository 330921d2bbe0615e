"""Says how values may move within a unit, in no order. The planner only chooses sides by it."""

import ast
from typing import Any

from cleave_runtime.tracker.tables import words

from .model import Unit, Variable
from .program import Program
from .scopes import Comprehension, Function, Scope, parameters

MUTATORS = words("""
    add append appendleft clear difference_update discard extend extendleft insert
    intersection_update move_to_end pop popitem popleft remove reverse rotate setdefault sort
    subtract symmetric_difference_update update write writelines
""")
# These change their first argument.
CHANGERS = words("""
    bisect.insort bisect.insort_left bisect.insort_right builtins.delattr builtins.next
    builtins.setattr heapq.heapify heapq.heappop heapq.heappush heapq.heappushpop heapq.heapreplace
    random.shuffle
""")
# These return a part of their receiver, or of their arguments.
PART_METHODS = words("get items setdefault values")
PART_FUNCTIONS = words("builtins.enumerate builtins.reversed builtins.sorted builtins.zip")


class Flows:
    def __init__(self, program: Program, unit: Unit) -> None:
        self.program = program
        self.unit = unit
        self.module = unit.module
        self.scopes = unit.module.scopes
        self.flows: list[dict[str, Any]] = []
        self.calls: list[dict[str, Any]] = []
        self.feeds: list[str] = []
        self.functions: list[dict[str, Any]] = []
        self.aliases: dict[str, set[str]] = {}  # the nodes that a node may be, or be a part of
        self.changed: list[tuple[str, int]] = []
        self.results = {
            node: f"r{at}" for at, node in enumerate(unit.nodes) if type(node) is ast.Call
        }
        self.local_functions: dict[str, Any] = {
            self._name(node.name, self.scopes.around[node]): node
            for node in unit.nodes
            if isinstance(node, ast.FunctionDef) and not self.scopes.around[node].is_module
        }
        for node in unit.nodes:
            if node not in self.scopes.annotations:
                self._visit(node)
        self.changes = [(root, line) for node, line in self.changed for root in self._roots(node)]
        changed = {root for root, _ in self.changes}
        for function in self.functions:
            function["changes"] = [i for i, p in enumerate(function["params"]) if p in changed]

    def _roots(self, node: str) -> list[str]:
        found = [node]
        for known in found:
            found += sorted(self.aliases.get(known, set()) - set(found))
        return found

    def _name(self, name: str, scope: Scope) -> str:
        owner = scope.owner(name)
        meaning = self.program.lookup(self.module, name) if owner.is_module else None
        if isinstance(meaning, Variable):
            return f"v{meaning.number}"
        return f"this.{name}" if owner.is_class else f"l{owner.number}.{name}"

    def is_self(self, node: ast.AST) -> bool:
        if not isinstance(node, ast.Name):
            return False
        function = self.scopes.around[node].owner(node.id).node
        return self._has_self(function) and parameters(function.args)[0].arg == node.id  # type: ignore[union-attr]

    def _has_self(self, function: ast.AST | None) -> bool:
        return (
            isinstance(function, ast.FunctionDef)
            and self.scopes.around[function].is_class
            and bool(parameters(function.args))
            and all(getattr(it, "id", "") != "staticmethod" for it in function.decorator_list)
        )

    def nodes(self, node: Any) -> list[str]:
        """The nodes that an expression's value may come from."""
        if node is None or isinstance(node, ast.Constant):
            return []
        meaning = self.program.meaning(self.module, node)
        if isinstance(meaning, Variable):
            return [] if meaning.standard else [f"v{meaning.number}"]
        if isinstance(node, ast.Name):
            return [self._name(node.id, self.scopes.around[node])]
        if isinstance(node, ast.Attribute) and self.is_self(node.value):
            return [f"this.{node.attr}"]
        if isinstance(node, ast.Call):
            api = self.program.api(self.module, node)
            if api == "trusted":
                return self._all(node.args)
            return ["secret"] if api == "secret" else [] if api else [self.results[node]]
        if isinstance(node, ast.Lambda):
            return [self._result(node)]
        if isinstance(node, Comprehension):
            made = (node.key, node.value) if isinstance(node, ast.DictComp) else (node.elt,)
            return self._all((*made, *(it for by in node.generators for it in (by.iter, *by.ifs))))
        return self._all(c for c in ast.iter_child_nodes(node) if isinstance(c, ast.expr))

    def _all(self, nodes: Any) -> list[str]:
        return list(dict.fromkeys(found for node in nodes for found in self.nodes(node)))

    def _holders(self, node: Any) -> list[str]:
        """The variables and fields whose values an expression may be, or be a part of."""
        if isinstance(node, ast.Name) or isinstance(
            self.program.meaning(self.module, node), Variable
        ):
            return self.nodes(node)
        if isinstance(node, ast.Attribute) and self.is_self(node.value):
            return self.nodes(node)
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            return []
        if isinstance(node, ast.Attribute | ast.Subscript | ast.Starred | ast.NamedExpr):
            return self._holders(node.value)
        parts: Any = ()
        if isinstance(node, ast.IfExp | ast.BoolOp):
            parts = (node.body, node.orelse) if isinstance(node, ast.IfExp) else node.values
        elif isinstance(node, ast.Call):
            if isinstance(node.func, ast.Attribute) and node.func.attr in PART_METHODS:
                parts = (node.func.value,)
            elif self.program.dotted(self.module, node.func) in PART_FUNCTIONS:
                parts = node.args
        return [holder for part in parts for holder in self._holders(part)]

    def _result(self, function: ast.AST | None) -> str:
        return f"f{self.scopes.inside[function].number}" if function else "f"

    def _flow(self, to: str, sources: list[str], line: int) -> None:
        if sources:
            self.flows.append({"to": to, "from": sources, "line": line})

    def _change(self, node: ast.AST, sources: list[str], line: int) -> None:
        for holder in self._holders(node):
            self.changed.append((holder, line))
            self._flow(holder, sources, line)

    def _assign(self, target: Any, value: Any) -> None:
        if isinstance(target, ast.Tuple | ast.List):
            parts = getattr(value, "elts", ())
            is_pairwise = len(parts) == len(target.elts) and ast.Starred not in map(type, parts)
            for at, element in enumerate(target.elts):
                self._assign(element, parts[at] if is_pairwise else value)
        elif isinstance(target, ast.Starred):
            self._assign(target.value, value)
        elif isinstance(target, ast.Name):
            for node in self.nodes(target):
                self._flow(node, self.nodes(value), target.lineno)
                self.aliases.setdefault(node, set()).update(self._holders(value))
        else:
            index = getattr(target, "slice", None)
            holder = target if isinstance(target, ast.Attribute) else target.value
            self._change(holder, self._all((value, index)), target.lineno)

    def _visit(self, node: Any) -> None:
        scope = self.scopes.around[node]
        if isinstance(node, ast.Assign):
            for target in node.targets:
                self._assign(target, node.value)
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            for name in self.nodes(node.target):
                self._flow(name, self.nodes(node.value), node.lineno)
            if isinstance(node.value, ast.List | ast.Set | ast.Dict | Comprehension):
                self._change(node.target, [], node.lineno)
        elif isinstance(node, ast.AugAssign | ast.AnnAssign | ast.NamedExpr):
            self._assign(node.target, node.value)
        elif isinstance(node, ast.For | ast.comprehension):
            self._assign(node.target, node.iter)
        elif isinstance(node, ast.withitem) and node.optional_vars:
            self._assign(node.optional_vars, node.context_expr)
        elif isinstance(node, ast.Delete):
            for target in node.targets:
                self._assign(target, None)
        elif isinstance(node, ast.Return | ast.Yield | ast.YieldFrom):
            self._flow(self._result(scope.node), self.nodes(node.value), node.lineno)
        elif isinstance(node, ast.Match):
            for part in (part for case in node.cases for part in ast.walk(case.pattern)):
                if captured := getattr(part, "name", None) or getattr(part, "rest", None):
                    self._flow(self._name(captured, scope), self.nodes(node.subject), node.lineno)
        elif isinstance(node, Function):
            self._function(node, scope)
        elif isinstance(node, ast.Call):
            self._call(node)

    def _parameters(self, function: Function) -> list[str]:
        inner = self.scopes.inside[function]
        names = [self._name(parameter.arg, inner) for parameter in parameters(function.args)]
        return names[1:] if self._has_self(function) else names

    def _function(self, node: Function, scope: Scope) -> None:
        name, role, arguments = getattr(node, "name", ""), "nested", node.args
        if scope.is_module and self.unit.kind == "function" and not self.functions:
            name, role = self.unit.name, "self"
        elif name and scope.node is self.unit.node and scope.is_class:
            role = "constructor" if name in ("__init__", "__new__") else "method"
        if name and role != "self":
            self._flow(self._name(name, scope), [self._result(node)], node.lineno)
        if isinstance(node, ast.Lambda):
            self._flow(self._result(node), self.nodes(node.body), node.lineno)
        positional = [*arguments.posonlyargs, *arguments.args]
        for parameter, default in (
            *zip(positional[::-1], arguments.defaults[::-1], strict=False),
            *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
        ):
            target = self._name(parameter.arg, self.scopes.inside[node])
            self._flow(target, self.nodes(default), node.lineno)
        self.functions.append(
            {
                "name": name or "<lambda>",
                "line": node.lineno,
                "endLine": node.end_lineno,
                "role": role,
                "params": self._parameters(node),
                "rest": arguments.vararg is not None,
                "result": self._result(node),
            }
        )

    def _call(self, node: ast.Call) -> None:
        if api := self.program.api(self.module, node):
            self.feeds += self._all(node.args) if api == "secret" else ()
            for holder in self._holders(node.args[0]) if api == "secret" and node.args else ():
                if not holder.startswith("v"):
                    self._flow(holder, ["secret"], node.lineno)
            return
        function, meaning = node.func, self.program.meaning(self.module, node.func)
        callee = meaning.number if isinstance(meaning, Variable) and not meaning.standard else -1
        method = function.attr if isinstance(function, ast.Attribute) and callee < 0 else ""
        plain = next((i for i, a in enumerate(node.args) if type(a) is ast.Starred), len(node.args))
        named = [*node.args[plain:], *(keyword.value for keyword in node.keywords)]
        receiver = [] if callee >= 0 else self.nodes(function)
        if isinstance(function, ast.Attribute) and self.is_self(function.value):
            receiver = self.nodes(function.value) + ([] if self._is_method(method) else receiver)
        operands = self._all((*node.args, *named))
        self.calls.append(
            {
                "result": self.results[node],
                "callee": callee,
                "method": method,
                "receiver": receiver,
                "args": [self.nodes(argument) for argument in node.args[:plain]],
                "keywords": [self.nodes(argument) for argument in named],
                "line": node.lineno,
            }
        )
        if isinstance(function, ast.Attribute) and method in MUTATORS:
            self._change(function.value, operands, node.lineno)
        elif node.args and self.program.dotted(self.module, function) in CHANGERS:
            self._change(node.args[0], operands, node.lineno)
        for handed in (function, *node.args, *named):
            nested = handed if isinstance(handed, ast.Lambda) else None
            if isinstance(handed, ast.Name):
                nested = self.local_functions.get(self._name(handed.id, self.scopes.around[handed]))
            for parameter in self._parameters(nested) if nested else ():
                others = [it for it in (*operands, *receiver) if it not in self.nodes(handed)]
                self._flow(parameter, others, node.lineno)

    def _is_method(self, name: str) -> bool:
        return f"this.{name}" in self.local_functions
