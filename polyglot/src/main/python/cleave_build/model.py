"""The parts of a program: modules, their variables, and their top-level units."""

import ast
from typing import Any

from .scopes import Scopes
from .source import Source, Span

Fault = dict[str, Any]


class Variable:
    def __init__(self, number: int, module: "Module", name: str) -> None:
        self.number = number
        self.module = module
        self.name = name
        self.standard = ""  # its dotted name, if it is imported from the standard library
        self.definers: list[Unit] = []
        self.line = 0
        self.is_assigned_from_afar = False  # as `module.name = ..`


class Imported:
    """A name that an import binds. `member` is taken from `module`, which may be a standard one."""

    def __init__(self, name: str, module: "Module | str", member: str | None) -> None:
        self.name = name
        self.module = module
        self.member = member


class Module:
    def __init__(self, number: int, name: str, source: Source, is_package: bool) -> None:
        self.number = number
        self.name = name
        self.source = source
        self.package = name if is_package else name.rpartition(".")[0]
        self.tree = ast.Module([], [])
        self.scopes = Scopes()
        self.comments: list[Span] = []
        self.units: list[Unit] = []
        self.variables: dict[str, Variable] = {}
        self.aliases: dict[str, Imported] = {}  # its names for the program's other modules' things
        self.children: dict[str, Module] = {}
        self.postponed = False  # whether it has `from __future__ import annotations`
        # For each import statement, the program's modules that it runs and the names that it binds.
        self.loads: dict[ast.AST, list[Module]] = {}
        self.binds: dict[ast.AST, list[Imported]] = {}
        self.by_alias: dict[ast.AST, Imported] = {}

    def public_names(self) -> list[str]:
        for statement in self.tree.body:
            if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == "__all__":
                entries = getattr(statement.value, "elts", ())
                return [str(entry.value) for entry in entries if isinstance(entry, ast.Constant)]
        return [name for name in (*self.variables, *self.aliases) if not name.startswith("_")]


class Unit:
    def __init__(self, module: Module, node: ast.stmt, guarded: bool) -> None:
        self.number = -1
        self.module = module
        self.node = node
        self.guarded = guarded  # whether it is under `if __name__ == "__main__"`
        self.start, self.end = module.source.span(node)
        self.line = module.source.line_at(self.start)
        self.end_line = node.end_lineno or node.lineno
        self.nodes, self.bound = module.scopes.walk(node)
        self.kind = "statement"
        self.name = ""
        self.made_up = False  # whether its node is not in the source
        self.reads: set[Variable] = set()
        self.standard: set[str] = set()  # the dotted names that it uses of the standard library
        self.assigned: list[tuple[str, ast.expr | None]] = []  # other objects' fields, and whose
        self.unsupported: list[Fault] = []
        if isinstance(node, ast.Import | ast.ImportFrom):
            self.kind = "link"
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            self.kind = "class" if isinstance(node, ast.ClassDef) else "function"
            self.name = node.name
