"""Decides which of a side's functions are kernels, and what the guard of each must check."""

import ast
from functools import lru_cache

from ..model import Unit
from ..view import View
from .effects import Effects
from .heap import NoKernel, demand
from .results import Results, is_nothing, returns
from .values import Function, function_named

# With fewer, to look at each input would cost as much as the labels do.
LEAST_NESTED_LOOPS = 2


class Kernel:
    def __init__(self, view: View, function: Function) -> None:
        effects = Effects(view, function)
        heap, module = effects.heap, function.unit.module
        demand(effects.most_loops >= LEAST_NESTED_LOOPS)
        self.callees = effects.callees
        self.released: set[ast.AST] = set()  # the returns that declassify
        results = Results(effects, function)
        for node in returns(function):
            if isinstance(node.value, ast.Call) and effects.api(node.value) == "declassify":
                self.released.add(node)
            else:
                demand(is_nothing(node.value) or results.is_secret(node.value))
        # Where no secret is in sight, exceptions should keep their messages.
        uses_api = any(view.program.api(module, it) for it in function.unit.nodes if _is_call(it))
        demand(uses_api or effects.assigned or any(root.is_secret for root in heap.ranks))
        self.loans = sorted(effects.loans.values())
        self.arguments = [(root.name, heap.ranks[root]) for root in effects.parameters]
        self.arguments += ((f"{loan}.value", heap.ranks[it]) for it, loan in effects.loans.items())
        self.variables = tuple(
            (
                root.module,
                root.name,
                rank,
                root in effects.needs_marks,
                tuple(sorted(it.depth for it in heap.written if it.root == root)),
            )
            for root, rank in heap.ranks.items()
            if root.module is not None and root not in effects.loans
        )
        self.library = tuple(sorted(effects.library))
        self.assigned = tuple(sorted((root.module, root.name) for root in effects.assigned))
        self.stores_lists = heap.stores_lists()


def _is_call(node: ast.AST) -> bool:
    return isinstance(node, ast.Call)


class Kernels:
    def __init__(self, view: View) -> None:
        self.by_unit: dict[Unit, Kernel] = {}
        self.callees: dict[ast.AST, Function] = {}
        for variable in view.program.variables:
            if function := function_named(view, variable):
                try:
                    kernel = self.by_unit[function.unit] = Kernel(view, function)
                except NoKernel:
                    continue
                self.callees.update(kernel.callees)
        self.called = {callee.unit for callee in self.callees.values()}


@lru_cache(maxsize=1)
def kernels_of(view: View) -> Kernels:
    return Kernels(view)
