"""Finds the functions that return several values, each of which can keep its own label."""

import ast

from ..scopes import Function


def width(node: ast.AST | None) -> int:
    """The number of elements in a tuple's display or target, or 0."""
    is_plain = isinstance(node, ast.Tuple) and ast.Starred not in map(type, node.elts)
    return len(getattr(node, "elts", ())) if is_plain else 0


def returned_width(function: ast.AST | None) -> int:
    """The width of the tuple that each `return` of a function writes out, or 0."""
    widths = set()
    pending: list[ast.AST] = list(function.body) if isinstance(function, ast.FunctionDef) else []
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Yield | ast.YieldFrom):
            return 0
        if isinstance(node, ast.Return):
            widths.add(width(node.value))
        if not isinstance(node, Function):
            pending += ast.iter_child_nodes(node)
    return widths.pop() if len(widths) == 1 else 0
