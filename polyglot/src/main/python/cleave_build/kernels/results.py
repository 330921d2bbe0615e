"""Whether labelled code would be sure to call a result secret.

To take a result for a secret is always safe. This only keeps an honest program from being stopped.
"""

import ast

from ..model import Variable
from .effects import Effects
from .values import Function


def returns(function: Function) -> list[ast.Return]:
    return [node for node in function.unit.nodes if isinstance(node, ast.Return)]


def is_nothing(node: ast.expr | None) -> bool:
    return node is None or (isinstance(node, ast.Constant) and node.value is None)


class Results:
    def __init__(self, effects: Effects, function: Function) -> None:
        self.effects = effects
        self.function = function
        self.module = function.unit.module
        # The locals that are given nothing but secrets. An update keeps the label that it finds.
        sources: dict[ast.AST, ast.expr] = {}
        for node in function.unit.nodes:
            if isinstance(node, ast.Assign):
                sources.update(dict.fromkeys(node.targets, node.value))
            elif isinstance(node, ast.AugAssign):
                sources[node.target] = node.target
            elif isinstance(node, ast.AnnAssign) and node.value:
                sources[node.target] = node.value
        bindings = function.scope.bindings
        self.locals = set(bindings)
        while unsure := {
            name
            for name in self.locals
            if not all(it in sources and self.is_secret(sources[it]) for it in bindings[name])
        }:
            self.locals -= unsure

    def is_secret(self, node: ast.expr | None) -> bool:
        if isinstance(node, ast.Name):
            view = self.effects.view
            if isinstance(variable := view.program.meaning(self.module, node), Variable):
                return view.is_secret(variable)
            owner = self.module.scopes.around[node].owner(node.id)
            return owner is self.function.scope and node.id in self.locals
        if isinstance(node, ast.BinOp):
            return self.is_secret(node.left) or self.is_secret(node.right)
        if isinstance(node, ast.UnaryOp):
            return self.is_secret(node.operand)
        if isinstance(node, ast.Compare):
            return self.is_secret(node.left) or self.is_secret(node.comparators[0])
        if isinstance(node, ast.Subscript):
            return self.is_secret(node.value) or self.is_secret(node.slice)
        if isinstance(node, ast.Tuple):  # whose parts may each keep a label
            return bool(node.elts) and all(map(self.is_secret, node.elts))
        if isinstance(node, ast.ListComp):
            return self.is_secret(node.elt)
        return isinstance(node, ast.Call) and self._is_secret_call(node)

    def _is_secret_call(self, node: ast.Call) -> bool:
        if callee := self.effects.callees.get(node):
            results = Results(self.effects, callee)
            ends_in_return = isinstance(callee.node.body[-1], ast.Return)
            return ends_in_return and all(results.is_secret(it.value) for it in returns(callee))
        program = self.effects.view.program
        if api := program.api(self.module, node):
            return api == "secret"
        return bool(program.dotted(self.module, node.func)) and any(map(self.is_secret, node.args))
