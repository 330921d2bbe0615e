"""Writes the bundle of each side: its modules, as steps that run in order, and its permissions."""

import ast
from typing import Any

from cleave_runtime.tracker.state import LINES_PER_FILE, PREFIX

from .hidden_state import logging_role
from .model import Module, Unit, Variable
from .outline import exports
from .program import Program
from .setters import setters
from .untracked import untracked_text
from .view import GLOBAL_LABEL, View

FORMAT = 1
ROLES = {"split": ("host", "enclave"), "enclosed": ("enclave",)}
Step = dict[str, Any]


def emit(program: Program, plan: dict[str, Any]) -> dict[str, dict[str, Any]]:
    views = {role: View(program, plan, role) for role in ROLES.get(plan["mode"], ("whole",))}
    steps = {
        role: {unit: _step(view, unit) for unit in program.units} for role, view in views.items()
    }
    if plan["mode"] == "split":
        for unit in program.units:
            if steps["enclave"][unit]:
                steps["host"][unit] = {**_empty(unit), **steps["host"][unit], "advance": True}
    return {role: _bundle(view, steps[role]) for role, view in views.items()}


def _empty(unit: Unit) -> Step:
    step = {"unit": unit.number, "line": unit.line, "endLine": unit.end_line, "code": ""}
    return {**step, "guarded": unit.guarded}


def _step(view: View, unit: Unit) -> Step:
    """What a side runs for a unit, if anything."""
    step, module = _empty(unit), unit.module
    label_of = (lambda name: GLOBAL_LABEL + name) if view.tracks else None
    if unit.kind == "link":
        step["code"] = "; ".join(view.link(module, unit.node, label_of))
        # The host must have run a module before the enclave takes anything from it.
        step["after"] = True
    elif view.is_tracked(unit):
        from .rewrite.units import rewrite

        step["code"], step["lines"] = rewrite(view, unit)
    elif view.has(unit):
        _add_text(step, unit, untracked_text(view, unit))
        step["postponed"] = module.postponed or (view.is_split and _lacks_annotations(view, unit))
    elif view.is_called(unit):
        maker = "class_stub" if unit.kind == "class" else "stub"
        step["code"] = f"{unit.name} = {PREFIX}{maker}({unit.number}, {unit.name!r})"
    else:
        step["code"], step["after"] = _missed_imports(view, unit, label_of), True
        step["optional"] = True
    if view.has(unit) and unit.kind != "link":
        step["classes"] = _classes(view, unit)
        if unit.kind == "statement" and view.is_shared(unit):
            variables = module.variables.values()
            step["constants"] = [it.name for it in variables if unit in it.definers]
    return step if step["code"] else {}


def _lacks_annotations(view: View, unit: Unit) -> bool:
    """Whether its annotations name something of the program's that this side may not have."""
    module = unit.module
    for node in unit.nodes:
        if node in module.scopes.annotations:
            meaning = view.program.meaning(module, node)
            if isinstance(meaning, Variable) and not meaning.standard:
                if not all(it.kind == "class" and view.has(it) for it in meaning.definers):
                    return True
    return False


def _add_text(step: Step, unit: Unit, text: str) -> None:
    source = unit.module.source
    before = source.text[source.starts[unit.line - 1] : unit.start]
    if before.isspace() and not unit.made_up:
        step["code"], step["line"] = f"if True:\n{before}{text}", unit.line - 1
    else:
        step["code"] = text


def _missed_imports(view: View, unit: Unit, label_of: Any) -> str:
    """An import under `if` or `try` runs on one side, but its names must be bound on both."""
    module = unit.module
    return "; ".join(
        line
        for node in unit.nodes
        if node in module.binds and module.scopes.around[node].is_module
        for bound in module.binds[node]
        for line in view.bind(bound, label_of)
    )


def _classes(view: View, unit: Unit) -> list[Any]:
    """The variables that may hold a class, with their numbers if both sides have them."""
    if unit.kind != "class" and not isinstance(getattr(unit.node, "value", None), ast.Call):
        return []
    return [
        [variable.number if view.is_shared(unit) else None, variable.name]
        for variable in unit.module.variables.values()
        if unit in variable.definers
    ]


def _where(variable: Variable) -> list[Any]:
    module = variable.module.number
    return [module, variable.name, module * LINES_PER_FILE + variable.line]


def _module(view: View, module: Module, steps: dict[Unit, Step]) -> dict[str, Any]:
    wants_text = any(getattr(n, "id", "") == "__doc__" for u in module.units for n in u.nodes
                     if view.has(u))  # fmt: skip
    names = [*module.variables, *module.aliases] if view.tracks else []
    meanings = {name: view.program.lookup(module, name) for name in names}
    return {
        "name": module.name,
        "package": module.package,
        "file": module.source.path,
        "doc": ast.get_docstring(module.tree, clean=False) if wants_text else None,
        # The enclave must know that the host has started a module which imports itself in the end.
        "announced": view.is_split
        and any(view.program.reaches(it, module) for its in module.loads.values() for it in its),
        "labels": {
            name: isinstance(meaning, Variable) and view.is_secret(meaning)
            for name, meaning in meanings.items()
        },
        "steps": [steps[unit] for unit in module.units if steps[unit]],
    }


def _bundle(view: View, steps: dict[Unit, Step]) -> dict[str, Any]:
    program, plan = view.program, view.plan
    bundle: dict[str, Any] = {
        "format": FORMAT,
        "mode": view.mode,
        "modules": [_module(view, module, steps) for module in program.modules],
        "loans": [
            [variable.number, variable.name, plan["variables"][variable.number]["stable"]]
            for variable in program.variables
            if view.is_fetched(variable)
        ],
    }
    if view.is_split:
        bundle["members"] = plan["hostMembers" if view.role == "enclave" else "enclaveMembers"]
        bundle["setters"] = setters(view) if view.role == "enclave" else {}
        bundle["logging"] = logging_role(view)
        bundle["called"] = {
            str(unit.number): _where(unit.module.variables[unit.name])
            for unit in program.units
            if view.is_called(unit) and view.has(unit)
        }
        bundle["fetched"] = {
            str(variable.number): _where(variable)
            for variable, planned in zip(program.variables, plan["variables"], strict=True)
            if planned["fetched"] and planned["home"] == view.role
        }
    elif view.mode == "trace":
        bundle["watched"] = [
            [it.number, it.module.number, it.name, it.line]
            for it in program.variables
            if not it.standard and not any(unit.kind == "class" for unit in it.definers)
        ]
    else:
        bundle["exports"] = {name: _where(it) for name, it in exports(program).items()}
    return bundle
