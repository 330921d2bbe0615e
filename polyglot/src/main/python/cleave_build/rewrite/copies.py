"""The unlabelled copies of kernels and of their callees, and the guard that leads to them."""

import ast
from typing import Any

from cleave_runtime.tracker.state import PREFIX

from ..kernels.finder import Kernel, kernels_of
from ..kernels.results import is_nothing
from ..model import Variable
from ..scopes import parameters
from .spelling import verbatim
from .statements import Statements


class Copies(Statements):
    def kernel(self, node: ast.FunctionDef) -> Kernel | None:
        return kernels_of(self.view).by_unit.get(self.unit) if node is self.unit.node else None

    def guard(self, node: ast.FunctionDef) -> None:
        """Starts a kernel. The labelled code that follows runs if the guard refuses."""
        if not (kernel := self.kernel(node)):
            return
        arguments = "".join(f"({name}, {rank}), " for name, rank in kernel.arguments)
        names = ", ".join(parameter.arg for parameter in parameters(node.args))
        guard = self.hold("$Guard($modules)")
        test = f"{guard}.admits(({arguments}), {kernel.variables}, {kernel.library})"
        if kernel.loans:  # first, since the host may call back in while it is asked
            test = f"{guard}.fetches({', '.join(kernel.loans)}) and {test}"
        with self.block(f"if {test}"):
            self.emit("$e = True")
            self.emit(f"try: $v, $r, $n = $kernel_{node.name}({names})")
            self.emit(f"finally: {guard}.finish({kernel.assigned}, {kernel.stores_lists})")
            # Only now, with the marks in place, can it tell what it must copy.
            self.emit("if $r: $conceal($v)", "else: $v = $declassify($v)", "return $v")

    def copies(self, node: ast.FunctionDef) -> None:
        """A kernel's copy returns its result with a label and a place; a callee's just returns."""
        if kernel := self.kernel(node):
            self.copy(f"$kernel_{node.name}", node, kernel)
        if node is self.unit.node and self.unit in kernels_of(self.view).called:
            self.copy(f"$callee_{node.name}", node, None)

    def copy(self, name: str, node: ast.FunctionDef, kernel: Kernel | None) -> None:
        origin = self.origin
        self.emit(f"global {name}")
        with self.block(f"def {name}({', '.join(it.arg for it in parameters(node.args))})"):
            self.emit(*(f"global {it}" for it in sorted(self.scopes.inside[node].globals)))
            self.copy_all(node.body, kernel)
            if kernel:
                self.origin = node.end_lineno or origin
                self.emit(f"return None, False, {self.place()}")
        self.origin = origin

    def copy_all(self, statements: list[ast.stmt], kernel: Kernel | None) -> None:
        for node in statements:
            self.origin = node.lineno
            if isinstance(node, ast.If | ast.While | ast.For):
                self.copy_compound(node, kernel)
            elif isinstance(node, ast.Return) and kernel:
                value: Any = node.value or ast.Constant(None)
                is_secret = not (node in kernel.released or is_nothing(value))
                text = self.plain(value.args[0] if node in kernel.released else value)
                self.emit(f"return ({text}), {is_secret}, {self.place()}")
            elif isinstance(node, ast.AnnAssign):
                self.emit(f"{self.plain(node.target)} = {self.plain(node.value)}")
            elif not isinstance(node, ast.Global):
                self.emit(self.plain(node))

    def copy_compound(
        self, node: ast.If | ast.While | ast.For, kernel: Kernel | None, keyword: str = "if"
    ) -> None:
        if isinstance(node, ast.For):
            header = f"for {self.plain(node.target)} in {self.plain(node.iter)}"
        else:
            header = f"{keyword if isinstance(node, ast.If) else 'while'} {self.plain(node.test)}"
        with self.block(header):
            self.copy_all(node.body, kernel)
        rest = node.orelse
        if isinstance(node, ast.If) and len(rest) == 1 and isinstance(rest[0], ast.If):
            self.origin = rest[0].lineno
            self.copy_compound(rest[0], kernel, "elif")
        elif rest:
            with self.block("else"):
                self.copy_all(rest, kernel)

    def plain(self, node: Any) -> str:
        return verbatim(self.cloned(node))

    def cloned(self, node: Any) -> Any:
        """The same syntax, without `secret`, and with the copies of callees and of loans."""
        if isinstance(node, list):
            return [self.cloned(part) for part in node]
        if not isinstance(node, ast.AST):
            return node
        if isinstance(node, ast.Call) and self.is_marking(node):
            return self.cloned(node.args[0])
        if isinstance(node, ast.Name):
            meaning = self.program.meaning(self.module, node)
            if isinstance(meaning, Variable) and self.view.is_fetched(meaning):
                return ast.Name(self.view.loan(meaning) + ".value", ast.Load())
        fields = {name: self.cloned(getattr(node, name, None)) for name in node._fields}
        if callee := kernels_of(self.view).callees.get(node):
            module = callee.unit.module
            owner = "" if module is self.module else f"{PREFIX}modules[{module.number}]."
            fields["func"] = ast.Name(f"{owner}{PREFIX}callee_{callee.node.name}", ast.Load())
        return ast.copy_location(type(node)(**fields), node)
