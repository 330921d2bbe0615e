"""State that no module variable holds, and that each side would otherwise have a copy of.

The planner knows only variables, so such state is described to it as one.
"""

import ast
from typing import Any

from cleave_runtime.tracker.tables import words

from .facts import Facts
from .model import Unit, Variable
from .program import Program
from .view import View

OWN_GENERATORS = ("random.Random", "random.SystemRandom")
LOG_SETTINGS = ("logging.basicConfig", "logging.config", "logging.disable")
LOG_SETTERS = words("addFilter addHandler setLevel")


def describe(program: Program, facts: list[Facts], units: list[dict[str, Any]]) -> None:
    def variable(name: str, unit: Unit) -> int:
        program.variables.append(Variable(len(program.variables), unit.module, name))
        program.variables[-1].line = unit.line
        return program.variables[-1].number

    # Whatever changes a variable runs on one side only.
    if seeders := [it.unit for it in facts if "random.seed" in it.unit.standard]:
        state = variable("the state of random", seeders[0])
        for it, unit in zip(facts, units, strict=True):
            if any(n.startswith("random.") and n not in OWN_GENERATORS for n in it.unit.standard):
                unit["writes"].append([state, unit["line"]])
    for it, unit in zip(facts, units, strict=True):
        if it.changes_own_class():
            state = variable(f"the variables of {it.unit.name}", it.unit)
            unit["writes"].append([state, unit["line"]])

    # A constant runs on each side that reads it.
    for it, unit in zip(facts, units, strict=True):
        if it.is_setting():
            unit["pure"] = True
            unit["defines"].append(variable(f"the setting at line {it.unit.line}", it.unit))
            for reader in units:
                if reader["kind"] != "link" and not reader["pure"]:
                    reader["reads"].append([unit["defines"][-1], reader["line"]])


def logging_role(view: View) -> str:
    """The side that configures logging "takes" the records, which the other "sends"."""
    users, setters = set(), set()
    for unit in view.program.units:
        sides = {side for side in ("host", "enclave") if view.plan["units"][unit.number][side]}
        uses = any(name.startswith("logging.") for name in unit.standard)
        users |= sides if uses else set()
        if any(name.startswith(LOG_SETTINGS) for name in unit.standard) or any(
            isinstance(node, ast.Attribute) and node.attr in LOG_SETTERS for node in unit.nodes
        ):
            setters |= sides
    if view.role not in users:
        return ""
    if len(users) < 2 or len(setters) != 1:
        return "keeps"
    return "takes" if view.role in setters else "sends"
