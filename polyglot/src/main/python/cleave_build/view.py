"""The program as one side has it under a plan."""

import ast
from typing import Any

from cleave_runtime.tracker.state import PREFIX

from .model import Imported, Module, Unit, Variable
from .program import Program

GLOBAL_LABEL = PREFIX + "g_"
# The host may send a value of one of these, and a tape never causes an import.
MODULES_OF_VALUES = ("datetime", "decimal", "fractions", "pathlib", "uuid")


class View:
    def __init__(self, program: Program, plan: dict[str, Any], role: str) -> None:
        self.program = program
        self.plan = plan
        self.role = role
        self.mode: str = plan["mode"]
        self.is_split = self.mode == "split"
        self.tracks = role == "enclave" or self.mode == "trace"
        self.read = {it for unit in program.units if self.has(unit) for it in unit.reads}

    def has(self, unit: Unit) -> bool:
        return not self.is_split or bool(self.plan["units"][unit.number][self.role])

    def is_shared(self, unit: Unit) -> bool:
        placed = self.plan["units"][unit.number] if self.is_split else {}
        return bool(placed.get("host") and placed.get("enclave"))

    def is_called(self, unit: Unit) -> bool:
        return self.is_split and bool(self.plan["units"][unit.number]["called"])

    def is_tracked(self, unit: Unit) -> bool:
        return self.tracks and self.has(unit) and not unit.unsupported

    def wants_events(self, unit: Unit) -> bool:
        return self.mode == "trace" and self.plan["units"][unit.number]["side"] != "trusted"

    def is_secret(self, variable: Variable) -> bool:
        return self.tracks and bool(self.plan["variables"][variable.number]["secret"])

    def is_fetched(self, variable: object) -> bool:
        """Whether this side must ask the other for its value."""
        if not self.is_split or not isinstance(variable, Variable):
            return False
        planned = self.plan["variables"][variable.number]
        return bool(planned["fetched"]) and planned["home"] not in ("both", self.role)

    def function_of(self, variable: object) -> ast.FunctionDef | None:
        """The tracked function that is all that a module variable ever holds."""
        if not isinstance(variable, Variable):
            return None
        bindings = variable.module.scopes.module.bindings.get(variable.name, [])
        if len(bindings) != 1 or not variable.definers or variable.is_assigned_from_afar:
            return None
        node, is_tracked = bindings[0], self.is_tracked(variable.definers[0])
        is_plain = isinstance(node, ast.FunctionDef) and all(
            self.program.api(variable.module, it) == "trusted" for it in node.decorator_list
        )
        return node if is_tracked and is_plain else None  # type: ignore[return-value]

    def loan(self, variable: Variable) -> str:
        return f"{PREFIX}v{variable.number}"

    def fetch(self, variable: Variable) -> str:
        loan = self.loan(variable)
        return f"({loan}.value if {loan}.fresh else {loan}.fetch())"

    def exists(self, variable: Variable) -> bool:
        if variable.standard and self.role == "enclave" and variable not in self.read:
            return False
        if not self.is_split or self.plan["variables"][variable.number]["home"] == self.role:
            return True
        is_shared = self.plan["variables"][variable.number]["home"] == "both"
        return is_shared and any(self.has(it) or self.is_called(it) for it in variable.definers)

    def link(self, module: Module, node: Any, label_of: Any = None) -> list[str]:
        """The simple statements that stand for an import. `label_of` spells a name's label."""
        lines = []
        for loaded in dict.fromkeys(module.loads[node]):
            in_cycle = self.program.reaches(loaded, module)
            is_late = self.role == "enclave" and node not in (unit.node for unit in module.units)
            lines.append(f"{PREFIX}load({loaded.number}, {in_cycle}, {is_late})")
        for bound in module.binds[node]:
            if isinstance(bound.module, Module):
                lines += self.bind(bound, label_of)
            elif self._is_needed(module, node, bound):
                lines.append(_standard_import(node, bound))
                if label_of and bound.member:
                    imported = f"{PREFIX}imported({bound.module!r}, {bound.name})"
                    lines.append(f"{label_of(bound.name)} = {imported}")
        return lines

    def _is_needed(self, module: Module, node: ast.AST, bound: Imported) -> bool:
        is_top = module.scopes.around[node].is_module
        if bound.module == "__future__":
            return False
        is_kept = not is_top or self.role != "enclave" or bound.module in MODULES_OF_VALUES
        return is_kept or module.variables[bound.name] in self.read

    def bind(self, bound: Imported, label_of: Any) -> list[str]:
        meaning = self.program.imported(bound)
        if isinstance(meaning, Module):
            return [f"{bound.name} = {PREFIX}modules[{meaning.number}]"]
        if meaning is None or not self.exists(meaning):
            return []
        owner = f"{PREFIX}modules[{meaning.module.number}]"
        lines = [f"{bound.name} = {owner}.{meaning.name}"]
        if label_of:
            lines.append(f"{label_of(bound.name)} = {owner}.{GLOBAL_LABEL}{meaning.name}")
        return lines


def _standard_import(node: Any, bound: Imported) -> str:
    if bound.member:
        return f"from {bound.module} import {bound.member} as {bound.name}"
    aliases = [it for it in node.names if (it.asname or it.name.partition(".")[0]) == bound.name]
    return "import " + ", ".join(ast.unparse(alias) for alias in aliases)
