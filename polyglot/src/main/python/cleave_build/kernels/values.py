"""The expressions that a kernel may use, and what each does to the heap. Any other is refused."""

import ast
from typing import NamedTuple

from ..model import Module, Unit, Variable
from ..scopes import Scope
from ..view import View
from .heap import ATOM, Heap, NoKernel, Objects, Root, demand


def _named(owner: str, names: str) -> set[str]:
    return {f"{owner}.{name}" for name in names.split()}


# Given plain data, none of these runs the script's code, or changes or keeps an operand.
OF_ATOMS = _named("builtins", "abs bool chr float int ord pow round") | _named(
    "math",
    """acos acosh asin asinh atan atan2 atanh cbrt ceil comb copysign cos cosh degrees erf erfc exp
    exp2 expm1 fabs factorial floor fmod gamma gcd hypot isclose isfinite isinf isnan isqrt lcm
    ldexp lgamma log log10 log1p log2 perm pow radians sin sinh sqrt tan tanh trunc""",
)
REDUCTIONS = _named("builtins", "all any len sum") | {"math.fsum"}
CHOICES = _named("builtins", "max min")
COPIES = _named("builtins", "list sorted tuple")
CONSTANTS = _named("math", "e inf pi tau")


class Function(NamedTuple):
    unit: Unit
    node: ast.FunctionDef

    @property
    def scope(self) -> Scope:
        return self.unit.module.scopes.inside[self.node]


def function_named(view: View, variable: object) -> Function | None:
    """A top-level function that is here, and of which a trace has nothing more to learn."""
    node = view.function_of(variable)
    if node is None or not isinstance(variable, Variable) or view.is_secret(variable):
        return None
    unit = variable.definers[0]
    is_simple = unit.node is node and not (node.args.vararg or node.args.kwarg)
    return Function(unit, node) if is_simple and not view.wants_events(unit) else None


class Values:
    def __init__(self, view: View, kernel: Function) -> None:
        self.view = view
        self.heap = Heap()
        self.stack = [kernel]
        self.callees: dict[ast.AST, Function] = {}  # by call
        self.assigned: set[Root] = set()
        self.loans: dict[Root, str] = {}  # the variables that live on the other side
        self.library: set[tuple[int, str, bool, str, str]] = set()
        self.loops = self.most_loops = 0
        self.walked: dict[Function, int] = {}  # in this round, and within how many loops

    @property
    def module(self) -> Module:
        return self.stack[-1].unit.module

    def nest(self, more: int) -> None:
        self.loops += more
        self.most_loops = max(self.most_loops, self.loops)

    def api(self, node: ast.Call) -> str:
        is_simple = len(node.args) == 1 and not node.keywords
        return self.view.program.api(self.module, node) if is_simple else ""

    def root(self, node: ast.Name) -> Root:
        variable = self.view.program.meaning(self.module, node)
        if not isinstance(variable, Variable) or variable.standard:
            raise NoKernel
        root = Root(self.module.number, node.id, self.view.is_secret(variable))
        if self.view.is_fetched(variable):
            demand(not root.is_secret)
            self.loans[root] = self.view.loan(variable)
        return root

    def assign(self, target: ast.expr, value: Objects) -> None:
        heap = self.heap
        if isinstance(target, ast.Tuple | ast.List):
            for part in target.elts:
                self.assign(part, heap.elements(value))
        elif isinstance(target, ast.Subscript):
            stored = heap.elements(value) if self.is_slice(target.slice) else value
            heap.write(self.value(target.value), stored)
        elif not isinstance(target, ast.Name):
            raise NoKernel
        elif (owner := self.module.scopes.around[target].owner(target.id)).is_module:
            root = self.root(target)
            demand(root.is_secret and target.id in self.module.variables)
            self.assigned.add(root)
            heap.add(root, value)
            heap.concealed |= value
        else:
            heap.add((owner, target.id), value)

    def operate(self, node: ast.BinOp | ast.AugAssign, left: Objects, right: Objects) -> Objects:
        left, right = self.heap.lists(left), self.heap.lists(right)
        is_joined = isinstance(node.op, ast.Add) and left and right
        is_repeated = isinstance(node.op, ast.Mult) and (left or right)
        if is_joined or is_repeated:
            return self.heap.made(node, self.heap.elements(left | right))
        return ATOM

    def is_slice(self, key: ast.expr) -> bool:
        """Walks the key as well."""
        self.any_of([key.lower, key.upper, key.step] if isinstance(key, ast.Slice) else [key])
        return isinstance(key, ast.Slice)

    def any_of(self, nodes: "list[ast.expr] | list[ast.expr | None]") -> Objects:
        return ATOM.union(*(self.value(node) for node in nodes if node))

    def value(self, node: ast.expr) -> Objects:
        heap = self.heap
        if isinstance(node, ast.Name | ast.Attribute):
            return self.variable(node)
        if isinstance(node, ast.Subscript):
            elements = heap.elements(self.value(node.value))
            return heap.made(node, elements) if self.is_slice(node.slice) else elements
        if isinstance(node, ast.BinOp):
            return self.operate(node, self.value(node.left), self.value(node.right))
        if isinstance(node, ast.Call):
            return self.call(node)
        if isinstance(node, ast.List | ast.Tuple):
            return heap.made(node, self.any_of(node.elts))
        if isinstance(node, ast.ListComp):
            return heap.made(node, self.comprehension(node))
        if isinstance(node, ast.BoolOp):
            return self.any_of(node.values)
        if isinstance(node, ast.IfExp):
            self.value(node.test)
            return self.any_of([node.body, node.orelse])
        if isinstance(node, ast.Compare):
            self.any_of([node.left, *node.comparators])
        elif isinstance(node, ast.UnaryOp):
            self.value(node.operand)
        else:
            demand(isinstance(node, ast.Constant) and node.value is not ...)
        return ATOM

    def variable(self, node: ast.Name | ast.Attribute) -> Objects:
        if self.standard(node) in CONSTANTS:
            return ATOM
        if not isinstance(node, ast.Name):
            raise NoKernel
        owner = self.module.scopes.around[node].owner(node.id)
        if not owner.is_module:
            return self.heap.get((owner, node.id))
        root = self.root(node)
        return self.heap.input(root) | self.heap.get(root)

    def standard(self, node: ast.expr) -> str:
        """The name of a builtin or a member of `math`, which the guard will see to be real."""
        dotted = self.view.program.dotted(self.module, node)
        owner, _, member = dotted.partition(".")
        name = node.value if isinstance(node, ast.Attribute) else node
        if owner not in ("builtins", "math") or not isinstance(name, ast.Name):
            return ""
        self.library.add((self.module.number, name.id, name is not node, owner, member))
        return dotted

    def comprehension(self, node: ast.ListComp | ast.GeneratorExp) -> Objects:
        for clause in node.generators:
            demand(not clause.is_async)
            self.draw(clause.target, clause.iter)
            self.nest(1)
            self.any_of(clause.ifs)
        elements = self.value(node.elt)
        self.nest(-len(node.generators))
        return elements

    def columns(self, node: ast.expr) -> list[Objects]:
        """The parts of each tuple, if it is a `zip` or an `enumerate`."""
        if isinstance(node, ast.Call) and node.args and not node.keywords:
            dotted = self.standard(node.func)
            if dotted == "builtins.zip":
                return [self.drawn(argument) for argument in node.args]
            if dotted == "builtins.enumerate":
                self.any_of(node.args[1:])
                return [ATOM, self.drawn(node.args[0])]
        return []

    def draw(self, target: ast.expr, node: ast.expr) -> None:
        columns = self.columns(node)
        if isinstance(target, ast.Tuple) and 0 < len(columns) == len(target.elts):
            for part, column in zip(target.elts, columns, strict=True):
                self.assign(part, column)
        else:
            self.assign(target, self.drawn(node))

    def drawn(self, node: ast.expr) -> Objects:
        """The elements of what is used up at once. Only here may an iterator be made."""
        if isinstance(node, ast.GeneratorExp):
            return self.comprehension(node)
        if columns := self.columns(node):
            return self.heap.made(node, ATOM.union(*columns))
        if isinstance(node, ast.Call) and not node.keywords:
            dotted = self.standard(node.func)
            if dotted == "builtins.range":
                self.any_of(node.args)
                return ATOM
            if dotted == "builtins.reversed" and len(node.args) == 1:
                return self.drawn(node.args[0])
        return self.heap.elements(self.value(node))

    def call(self, node: ast.Call) -> Objects:
        demand(not node.keywords)
        if self.api(node) == "secret":
            value = self.value(node.args[0])
            self.heap.concealed |= value
            return value
        if callee := function_named(self.view, self.view.program.meaning(self.module, node.func)):
            return self.enter(node, callee)
        dotted = self.standard(node.func)
        if not dotted and isinstance(node.func, ast.Attribute):
            return self.call_method(node, self.value(node.func.value), node.func.attr)
        if dotted in OF_ATOMS or (dotted in CHOICES and len(node.args) > 1):
            operands = self.any_of(node.args)
            return operands if dotted in CHOICES else ATOM
        demand(dotted in REDUCTIONS | CHOICES | COPIES and len(node.args) == 1)
        elements = self.drawn(node.args[0])
        if dotted in COPIES:
            return self.heap.made(node, elements)
        return elements if dotted in CHOICES else ATOM

    def call_method(self, node: ast.Call, owner: Objects, name: str) -> Objects:
        operands, elements = self.any_of(node.args), self.heap.elements(owner)
        if name == "copy":
            return self.heap.made(node, elements)
        if name in ("append", "insert", "extend"):
            self.heap.write(owner, self.heap.elements(operands) if name == "extend" else operands)
        elif name in ("pop", "reverse", "sort"):
            self.heap.write(owner, ATOM)
        else:
            demand(name in ("count", "index"))
        return elements if name == "pop" else ATOM

    def enter(self, node: ast.Call, callee: Function) -> Objects:
        raise NotImplementedError
