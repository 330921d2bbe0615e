"""The statements that a kernel may use. Any other is refused."""

import ast

from ..scopes import is_for_type_checkers, parameters
from ..view import View
from .heap import ATOM, Objects, Root, demand
from .values import Function, Values


class Effects(Values):
    """Walks a function and its callees until the heap's description stops growing."""

    def __init__(self, view: View, kernel: Function) -> None:
        super().__init__(view, kernel)
        self.parameters = [Root(None, it.arg, False) for it in parameters(kernel.node.args)]
        for root in self.parameters:
            self.heap.add((kernel.scope, root.name), self.heap.input(root))
        self.heap.has_grown = True
        while self.heap.has_grown:
            self.heap.has_grown = False
            self.walked.clear()
            self.run(kernel.node.body)
            self.needs_marks = self.heap.roots_that_need_marks()

    def run(self, statements: list[ast.stmt]) -> None:
        for node in statements:
            if isinstance(node, ast.Assign):
                for target in node.targets:
                    self.assign_from(target, node.value)
            elif isinstance(node, ast.AnnAssign) and node.value:
                self.assign_from(node.target, node.value)
            elif isinstance(node, ast.AugAssign):
                self.update(node)
            elif isinstance(node, ast.Expr):
                self.value(node.value)
            elif isinstance(node, ast.Return):
                self.give(node.value)
            elif isinstance(node, ast.If | ast.While | ast.For):
                self.run_compound(node)
            else:
                demand(isinstance(node, ast.Pass | ast.Break | ast.Continue | ast.Global))

    def run_compound(self, node: ast.If | ast.While | ast.For) -> None:
        demand(not is_for_type_checkers(node))
        if isinstance(node, ast.For):
            self.draw(node.target, node.iter)
        else:
            self.value(node.test)
        is_loop = not isinstance(node, ast.If)
        self.nest(is_loop)
        self.run(node.body)
        self.nest(-is_loop)
        self.run(node.orelse)

    def give(self, node: ast.expr | None) -> None:
        if len(self.stack) == 1 and isinstance(node, ast.Call) and self.api(node) == "declassify":
            self.value(node.args[0])
        elif node and len(self.stack) == 1:
            self.heap.concealed |= self.value(node)
        elif node:
            self.heap.add(self.stack[-1], self.value(node))

    def assign_from(self, target: ast.expr, node: ast.expr) -> None:
        if isinstance(target, ast.Tuple) and isinstance(node, ast.Tuple):
            demand(len(target.elts) == len(node.elts))
            for part, source in zip(target.elts, node.elts, strict=True):
                self.assign_from(part, source)
        else:
            self.assign(target, self.value(node))

    def update(self, node: ast.AugAssign) -> None:
        """`+=` and `*=` change a list itself."""
        left, right = self.heap.lists(self.value(node.target)), self.value(node.value)
        result = ATOM
        if left and isinstance(node.op, ast.Add | ast.Mult):
            self.heap.write(left, self.heap.elements(right) if type(node.op) is ast.Add else ATOM)
            result = left
        self.assign(node.target, result | self.operate(node, left, right))

    def enter(self, node: ast.Call, callee: Function) -> Objects:
        names = [it.arg for it in parameters(callee.node.args)]
        demand(callee not in self.stack and not callee.node.args.kwonlyargs)
        demand(len(names) == len(node.args))
        for name, argument in zip(names, node.args, strict=True):
            self.heap.add((callee.scope, name), self.value(argument))
        self.callees[node] = callee
        if self.walked.get(callee, -1) < self.loops:
            self.walked[callee] = self.loops
            self.stack.append(callee)
            self.run(callee.node.body)
            self.stack.pop()
        return self.heap.get(callee)
