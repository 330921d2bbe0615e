"""Describes a program to the planner, which chooses the side of each unit."""

import ast
from typing import Any

from . import hidden_state
from .facts import Facts
from .model import Module, Variable
from .program import Program
from .source import Span


def outline(program: Program) -> dict[str, Any]:
    facts = [Facts(program, unit) for unit in program.units]
    for variable, line in (trust for each in facts for trust in each.trusts):
        for definer in variable.definers:
            facts[definer.number].marked = facts[definer.number].marked or line
    units = [each.as_json() for each in facts]
    for unit in units:
        # A class is data if its base is. Bases come first, but for those of a later module.
        bases = [d for base in unit["bases"] for d in program.variables[base].definers]
        unit["data"] = unit["data"] or any(units[base.number]["data"] for base in bases)
    _add_records(program, units)
    hidden_state.describe(program, facts, units)
    return {
        "errors": program.errors,
        "files": [_file(program, module) for module in program.modules],
        "imports": program.standard,
        "variables": [{"file": it.module.number, "name": it.name} for it in program.variables],
        "exports": [{"name": name, "variable": it.number} for name, it in exports(program).items()],
        "units": units,
    }


def _add_records(program: Program, units: list[dict[str, Any]]) -> None:
    """Code that is surely inside reads the data classes whose fields it uses, named or not."""
    secrets = {variable for unit in units for variable in unit["declaredSecret"]}
    inside = [
        unit
        for unit in units
        if unit["marked"]
        or unit["secrets"]
        or unit["declassifies"]
        or any(variable in secrets for variable, _ in unit["reads"])
    ]
    for record, described in zip(program.units, units, strict=True):
        if described["data"] and not described["unsupported"]:
            body = getattr(record.node, "body", ())
            fields = {ast.unparse(it.target) for it in body if isinstance(it, ast.AnnAssign)}
            for unit in inside:
                if unit is not described and not fields.isdisjoint(unit["members"]):
                    unit["reads"] += ([it, unit["line"]] for it in described["defines"])


def exports(program: Program) -> dict[str, Variable]:
    """The functions that Java may call."""
    found = {}
    for main in program.modules[:1]:
        for name in main.public_names():
            meaning = program.lookup(main, name)
            is_listed = name in main.variables or "__all__" in main.variables
            if is_listed and isinstance(meaning, Variable):
                kinds = ("function", "class") if "__all__" in main.variables else ("function",)
                if any(unit.kind in kinds and not unit.guarded for unit in meaning.definers):
                    found[name] = meaning
    return found


def _file(program: Program, module: Module) -> dict[str, Any]:
    source = module.source
    hidden: list[tuple[Span, str]] = []
    templates: list[Span] = []

    def has_secret(node: ast.AST) -> bool:
        is_call = isinstance(node, ast.Call) and node in module.scopes.around
        return is_call and program.api(module, node) == "secret"

    pending: list[tuple[ast.AST, str]] = [(module.tree, "literal")]
    while pending:
        node, kind = pending.pop()
        if isinstance(node, ast.JoinedStr):
            templates.append(source.span(node))
            hidden.append(
                (templates[-1], "secret" if any(map(has_secret, ast.walk(node))) else kind)
            )
        elif isinstance(node, ast.Constant):
            if kind == "secret" or not isinstance(node.value, bool | None):
                hidden.append((source.span(node), kind))
        else:
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                kind = "comment"
            if kind == "secret" and isinstance(node, ast.keyword) and node.arg:
                start, value = source.span(node)[0], source.span(node.value)[0]
                name = source.text[start:value].partition("=")[0].rstrip()
                hidden.append(((start, start + len(name)), kind))
            kind = "secret" if has_secret(node) else kind
            pending += ((child, kind) for child in ast.iter_child_nodes(node))
    module.comments = source.comments(templates)
    hidden += ((span, "comment") for span in module.comments)
    return {
        "path": source.path,
        "text": source.text,
        "hidden": [[source.utf16(a), source.utf16(b), kind] for (a, b), kind in sorted(hidden)],
    }
