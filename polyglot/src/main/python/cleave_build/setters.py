"""Finds the classes whose fields the host's code may assign, as exactly as its text tells."""

import ast

from .model import Module, Variable
from .program import Program
from .view import View

# Unit numbers of classes, or None for any class.
Classes = set[int] | None
# What each target of an assignment is given.
Values = dict[ast.AST, ast.expr]


def setters(view: View) -> dict[str, list[int]]:
    """Leaves out each name that may be assigned on an object of any class."""
    found: dict[str, Classes] = {}
    assignments = (n for unit in view.program.units for n in unit.nodes if type(n) is ast.Assign)
    values: Values = {target: node.value for node in assignments for target in node.targets}
    for unit in view.program.units:
        if not view.plan["units"][unit.number]["host"]:
            continue
        for name, owner in unit.assigned:
            classes = _classes(view.program, unit.module, owner, values)
            known = found.get(name, set())
            found[name] = None if classes is None or known is None else known | classes
    return {name: sorted(classes) for name, classes in found.items() if classes is not None}


def _classes(program: Program, module: Module, owner: ast.expr | None, values: Values) -> Classes:
    """What a variable holds, if it is only assigned new instances, or is an annotated parameter."""
    if not isinstance(owner, ast.Name):
        return None
    if named := _named(program, module, owner):
        return named
    meaning = program.meaning(module, owner)
    if isinstance(meaning, Variable) and (
        meaning.is_assigned_from_afar or meaning.module != module
    ):
        return None
    bindings = module.scopes.around[owner].owner(owner.id).bindings.get(owner.id, [])
    classes: set[int] = set()
    for binding in bindings:
        value = values.get(binding)
        maker = value.func if isinstance(value, ast.Call) else getattr(binding, "annotation", None)
        if not (named := _named(program, module, maker)):
            return None
        classes |= named
    return classes or None


def _named(program: Program, module: Module, node: ast.AST | None) -> Classes:
    """A protocol is not among the bases of what it describes."""
    meaning = program.meaning(module, node) if node else None
    units = meaning.definers if isinstance(meaning, Variable) else []
    if all(unit.kind == "class" and "typing.Protocol" not in unit.standard for unit in units):
        return {unit.number for unit in units} or None
    return None
