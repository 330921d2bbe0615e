"""Variables and their shadows."""

import ast
from collections.abc import Iterable
from typing import Any

from cleave_runtime.tracker.state import LINES_PER_FILE

from ..model import Unit, Variable
from ..scopes import Comprehension, Scope
from ..view import View
from .code import Code
from .labels import PUBLIC, SECRET, TESTS, Label, Value, spelled


class Names(Code):
    def __init__(self, view: View, unit: Unit) -> None:
        super().__init__(unit.module.scopes.module, unit.line)
        self.view = view
        self.unit = unit
        self.program = view.program
        self.module = unit.module
        self.scopes = unit.module.scopes
        self.reports = view.wants_events(unit)
        self.evaluated: dict[ast.AST, Value] = {}  # outside the generator expression that uses them

    def value(self, node: ast.AST) -> Value:
        """Writes the statements that evaluate an expression."""
        if node in self.evaluated:
            return self.evaluated[node]
        outer = self.origin
        self.origin = getattr(node, "lineno", outer)
        value: Value = getattr(self, "value_of_" + type(node).__name__)(node)
        self.origin = outer
        return value._replace(label=self.bounded(value.label))

    def run(self, statements: Iterable[ast.stmt]) -> None:
        for node in statements:
            self.origin = node.lineno
            getattr(self, "run_" + type(node).__name__)(node)

    def place(self) -> int:
        return self.module.number * LINES_PER_FILE + self.origin

    def dotted(self, node: ast.AST) -> str:
        return self.program.dotted(self.module, node)

    def seen(self, value: Value) -> Value:
        """Tells a trace of a value that did not come from the function's own variables."""
        if self.reports and value.label:
            frame = self.frame
            while frame.parent is not None and frame.parent.parent is not None:
                frame = frame.parent
            arguments = ", ".join((str(self.unit.number), str(self.origin), *frame.arguments))
            self.emit(f"if not $s and {spelled(value.label)}: $s = $saw({arguments})")
        return value

    def spelling(self, name: str, owner: Scope) -> str:
        """A comprehension is written as a loop, so its variables need names of their own."""
        return f"$n{owner.number}_{name}" if isinstance(owner.node, Comprehension) else name

    def shadow(self, name: str, owner: Scope) -> str:
        return f"$g_{name}" if owner.is_module else f"${owner.number}_{name}"

    def is_steady(self, name: str, owner: Scope) -> bool:
        """Whether only the running function's own statements assign the variable."""
        return not (owner.is_module or owner.is_class or name in owner.volatile)

    def value_of_Name(self, node: ast.Name) -> Value:
        owner = self.scopes.around[node].owner(node.id)
        meaning = self.program.meaning(self.module, node)
        if meaning is None and owner.is_class and not self.is_bound_yet(node, owner):
            meaning = self.program.lookup(self.module, node.id)
        text, shadow = self.spelling(node.id, owner), self.shadow(node.id, owner)
        if isinstance(meaning, Variable):
            label = f"($g_{node.id} or {shadow})" if owner.is_class else shadow
            return self.variable(meaning, text, label)
        if owner.is_module:
            if meaning is None and not self.dotted(node):
                self.blame(PUBLIC)
            return Value(self.hold(text))
        if not self.is_steady(node.id, owner):
            return self.pin(Value(text, (shadow,)))
        value = self.frame.known.get(shadow, Value(text, (shadow,)))
        is_own = self.frame.scope.statements_scope() is owner.statements_scope()
        is_invariant = is_own and self.frame.loops and shadow not in self.frame.loops[-1].assigned
        is_invariant = is_invariant and not isinstance(self.frame.scope.node, ast.GeneratorExp)
        return value._replace(tested="$is" + shadow[1:]) if is_invariant else value

    def test_type(self, name: str, owner: Scope, text: str) -> None:
        """Tests a local's type as it is assigned, for the loops that read it over and over."""
        if self.is_steady(name, owner):
            for kind, test in TESTS.items():
                flag = f"$is{self.shadow(name, owner)[1:]}_{kind}"
                self.frame.start[flag] = "False"
                self.frame.allocated.append(flag)
                self.define(flag, test.format(text))

    def is_bound_yet(self, node: ast.Name, owner: Scope) -> bool:
        bindings: Any = owner.bindings[node.id]
        return any(it.end_lineno < node.lineno for it in bindings)

    def variable(self, variable: Variable, text: str, shadow: str) -> Value:
        if self.view.is_fetched(variable):
            self.blame(PUBLIC)
            return Value(self.hold(self.view.fetch(variable)))
        name = self.hold(text)
        if self.view.is_secret(variable):
            return self.seen(Value(name, SECRET, is_marked=True))
        if self.view.function_of(variable) or (variable.standard and "." not in variable.standard):
            return Value(name)
        return self.seen(Value(name, self.settle((shadow,))))

    def bind(self, name: str, scope: Scope, value: Value) -> None:
        self.emit(f"{self.spelling(name, scope.owner(name))} = {value.text}")
        self.relabel(name, scope, value.label)

    def relabel(self, name: str, scope: Scope, label: Label) -> None:
        """Gives a label to a variable that has just been assigned."""
        owner = scope.owner(name)
        shadow, text = self.shadow(name, owner), self.spelling(name, owner)
        if not owner.is_module:
            self.define(shadow, spelled(label))
            self.test_type(name, owner, text)
            self.frame.known.pop(shadow, None)
            if label in (PUBLIC, SECRET) and self.is_steady(name, owner):
                self.frame.known[shadow] = Value(text, label)
            return
        variable = self.module.variables.get(name)
        if variable and self.view.is_secret(variable):
            self.emit(f"$conceal({text})")
            return
        self.emit(f"{shadow} = {spelled(label)}")
        if variable and label and self.view.mode == "trace":
            self.emit(f"if {shadow}: $holds({variable.number}, {self.origin})")

    def assigned_in(self, *nodes: ast.AST) -> set[str]:
        """The shadows of the locals that the statements may assign."""
        found = set()
        for node in (part for root in nodes for part in ast.walk(root)):
            name = getattr(node, "name", None) or getattr(node, "rest", None)
            if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
                name = node.id
            elif isinstance(node, ast.alias):
                name = node.asname or node.name.partition(".")[0]
            elif isinstance(node, ast.Call) and node.args and self.is_marking(node):
                node = node.args[0]
                name = getattr(node, "id", None)
            if name and node in self.scopes.around:
                found.add(self.shadow(name, self.scopes.around[node].owner(name)))
        return found

    def is_marking(self, node: ast.Call) -> bool:
        return node in self.scopes.around and self.program.api(self.module, node) == "secret"

    def forget(self, shadows: set[str]) -> None:
        for shadow in shadows:
            self.frame.known.pop(shadow, None)
