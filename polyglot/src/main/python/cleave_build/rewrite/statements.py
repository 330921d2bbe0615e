"""Statements, but for definitions and `for`."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..scopes import is_for_type_checkers
from .code import Loop
from .expressions import Expressions
from .labels import PUBLIC, SECRET, Value, are_numbers, cheap, join, mask, pair, spelled
from .spelling import OPERATORS, literal, verbatim
from .tuples import returned_width, width

# A longer chain of `elif` is written flat, since the parser limits indentation.
MOST_NESTED_BRANCHES = 8
PLAIN_TYPES = ("bool", "bytes", "dict", "float", "int", "list", "set", "str", "tuple")
EFFECTS = (ast.Call, ast.NamedExpr, ast.Yield, ast.YieldFrom)


class Statements(Expressions):
    def run_Expr(self, node: ast.Expr) -> None:
        self.value(node.value)

    def run_Pass(self, node: ast.stmt) -> None:
        """Declarations are written at the start of their function."""

    run_Global = run_Nonlocal = run_Pass

    def run_Break(self, node: ast.Break) -> None:
        self.emit("break")

    def run_Continue(self, node: ast.Continue) -> None:
        self.emit("continue")

    def run_Import(self, node: ast.Import | ast.ImportFrom) -> None:
        scope = self.scopes.around[node]
        self.emit("$e = False")
        for bound in self.module.binds[node]:
            self.emit(f"{self.shadow(bound.name, scope.owner(bound.name))} = False")
        self.forget(self.assigned_in(node))
        lines = self.view.link(self.module, node, lambda it: self.shadow(it, scope.owner(it)))
        with self.block("with $Importing()"):
            self.emit(*lines)
        for bound in self.module.binds[node]:
            self.test_type(bound.name, scope.owner(bound.name), "None")

    run_ImportFrom = run_Import

    def run_Assign(self, node: ast.Assign) -> None:
        targets, parts = getattr(node.targets[0], "elts", []), getattr(node.value, "elts", [])
        is_pairwise = len(node.targets) == 1 and len(targets) == len(parts) > 0
        if is_pairwise and isinstance(node.value, ast.Tuple | ast.List):
            if ast.Starred not in map(type, (*targets, *parts)):
                values = [self.pin(self.value(part)) for part in parts]
                for target, value in zip(targets, values, strict=True):
                    self.assign(target, value)
                return
        value = self.value(node.value)
        if len(node.targets) == 1 and isinstance(node.value, ast.Call):
            if 0 < width(node.targets[0]) == returned_width(self.sure_function(node.value.func)):
                self.take_parts(targets, value)
                return
        for target in node.targets:
            value = self.pin(value) if len(node.targets) > 1 else value
            self.assign(target, value)

    def take_parts(self, targets: list[ast.expr], value: Value) -> None:
        """Unpacks what a function has just returned, with the labels that it left."""
        parts, names = self.hold("$state.parts"), [self.temporary() for _ in targets]
        self.emit("$e = False", f"({', '.join(names)},) = {value.text}")
        for at, (target, name) in enumerate(zip(targets, names, strict=True)):
            self.assign(target, Value(name, self.settle((f"{parts} & {1 << at} != 0",))))

    def run_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.assign(node.target, self.value(node.value))
        if isinstance(node.target, ast.Name) and self.scopes.around[node].is_class:
            self.emit(f"{node.target.id}: {self.annotation(node.annotation)}")

    def annotation(self, node: ast.expr) -> str:
        """As a string, since it may name what this side does not have."""
        module, _, name = self.dotted(node).partition(".")
        if module == "builtins" and name in PLAIN_TYPES and not self.module.postponed:
            return "$" + name
        return literal(node.value if isinstance(node, ast.Constant) else ast.unparse(node))

    def run_AugAssign(self, node: ast.AugAssign) -> None:
        target = node.target

        def updated(old: Value) -> Value:
            return self.operate_in_place(node.op, old, self.value(node.value))

        if isinstance(target, ast.Subscript):
            container, key = self.value(target.value), self.value(target.slice)
            self.update_element(container, key, node)
        elif isinstance(target, ast.Attribute) and not self.program.meaning(self.module, target):
            owner, name = self.value(target.value), self.member(target)
            self.set_field(owner, name, updated(self.field(owner, name)))
        else:
            self.assign(target, updated(self.value(target)))

    def update_element(self, container: Value, key: Value, node: ast.AugAssign) -> None:
        """A number that is added to an element of a list that is marked already needs no label."""
        is_quiet = not any(isinstance(part, EFFECTS) for part in ast.walk(node.value))
        if not (is_quiet and self.frame.loops) or container.kind or isinstance(node.op, ast.Mult):
            old = self.element(container, key)
            self.set_element(
                container, key, self.operate_in_place(node.op, old, self.value(node.value))
            )
            return
        right, last = self.value(node.value), self.cache()
        self.mark_early(container, join(container.label, key.label, right.label), last)
        test = " and ".join(filter(None, (f"{container.text} is {last}", are_numbers(right))))
        with self.block(f"if {test}"):
            self.blame(SECRET)
            self.emit(f"{container.text}[{key.text}] {OPERATORS[type(node.op)][1]}= {right.text}")
        # One call, since temporaries in a branch that ever runs would slow each round of the loop.
        label = cheap(join(container.label, key.label, right.label))
        operands = f"{OPERATORS[type(node.op)][0]!r}, {pair(container)}, {pair(key)}, {pair(right)}"
        if label:
            with self.block("else" if label == SECRET else f"elif {spelled(label)}"):
                self.blame(SECRET)
                self.emit(f"{last} = $update_element({operands})")
        if label != SECRET:
            with self.block("else"):
                value = self.operate_in_place(node.op, self.element(container, key), right)
                self.set_element(container, key, value, last)

    def run_Delete(self, node: ast.Delete) -> None:
        pending = list(node.targets)
        while pending:
            target: Any = pending.pop(0)
            self.emit("$e = False")
            if isinstance(target, ast.Name):
                self.emit(f"del {target.id}")
                self.forget(self.assigned_in(target))
            elif isinstance(target, ast.Attribute):
                self.emit(f"$remove({pair(self.value(target.value))}, {self.member(target)!r})")
            elif isinstance(target, ast.Subscript):
                container, key = self.value(target.value), self.value(target.slice)
                self.emit(f"$remove_element({pair(container)}, {pair(key)})")
            else:
                pending[:0] = target.elts

    def run_Return(self, node: ast.Return) -> None:
        if isinstance(node.value, ast.Tuple) and returned_width(self.frame.scope.node):
            values = [self.pin(self.value(part)) for part in node.value.elts]
            labels = [value.label for value in values]
            self.emit(f"$p = {mask(labels)}")
            self.give(Value(f"({''.join(it.text + ', ' for it in values)})", join(*labels)))
            return
        self.give(self.value(node.value) if node.value else Value("None"))

    def give(self, value: Value) -> None:
        self.emit(
            f"$r = {spelled(value.label)}; $v = {value.text}; $n = {self.place()}", "return $v"
        )

    def run_Raise(self, node: ast.Raise) -> None:
        if node.exc is None:
            self.emit("$e = False", "raise")
            return
        error, cause = self.value(node.exc), self.value(node.cause) if node.cause else None
        self.blame(error.label)
        self.emit(
            f"raise $raised({pair(error)})" + (f" from $raised({pair(cause)})" if cause else "")
        )

    def run_Assert(self, node: ast.Assert) -> None:
        with self.block(f"if not {self.condition(node.test)}"):
            message = self.value(node.msg) if node.msg else Value("")
            self.emit(f"raise $raised($AssertionError({message.text}), {spelled(message.label)})")

    def condition(self, node: ast.expr) -> str:
        """Which way a program goes is not followed."""
        return self.truth(self.value(node)).text

    @contextmanager
    def branch(self, header: str, statement: ast.AST) -> Iterator[None]:
        """A block that may be skipped, or left at any point."""
        before = dict(self.frame.known)
        with self.block(header):
            yield
        changed = self.assigned_in(statement)
        self.frame.known = {name: it for name, it in before.items() if name not in changed}

    def run_If(self, node: ast.If) -> None:
        if is_for_type_checkers(node):
            self.run(node.orelse)
            return
        chain = [node]
        while len(chain[-1].orelse) == 1 and isinstance(chain[-1].orelse[0], ast.If):
            chain.append(chain[-1].orelse[0])
        if len(chain) > MOST_NESTED_BRANCHES:
            self.run_flat(chain)
            return
        with self.branch(f"if {self.condition(node.test)}", node):
            self.run(node.body)
        if node.orelse:
            with self.branch("else", node):
                self.run(node.orelse)

    def run_flat(self, chain: list[ast.If]) -> None:
        is_open = self.hold("True")
        for node in chain:
            self.origin = node.lineno
            with self.block(f"if {is_open}"):
                with self.branch(f"if {self.condition(node.test)}", ast.Module(node.body, [])):
                    self.emit(f"{is_open} = False")
                    self.run(node.body)
        with self.branch(f"if {is_open}", chain[-1]):
            self.run(chain[-1].orelse)

    def run_While(self, node: ast.While) -> None:
        self.forget(self.assigned_in(node))
        ended = self.hold("False") if node.orelse else ""
        self.frame.loops.append(Loop(self.assigned_in(node), None))
        with self.branch("while True", node):
            self.emit(f"if not {self.condition(node.test)}: {ended and ended + ' = True; '}break")
            self.run(node.body)
        self.frame.loops.pop()
        if node.orelse:
            with self.branch(f"if {ended}", node):
                self.run(node.orelse)

    @contextmanager
    def judged(self, statement: ast.AST) -> Iterator[None]:
        """Labels what a block raises, before a handler's operations overwrite `$e`."""
        with self.branch("try", statement):
            yield
        error = self.temporary()
        self.emit(f"except $BaseException as {error}: $judge({error}, $e); raise")

    def run_Try(self, node: ast.Try) -> None:
        if not node.finalbody:
            self.run_handled(node)
            return
        with self.block("try"), self.judged(node):
            if node.handlers:
                self.run_handled(node)
            else:
                self.run(node.body)
        with self.branch("finally", node):
            self.run(node.finalbody)

    def run_handled(self, node: ast.Try) -> None:
        with self.block("try"), self.judged(node):
            self.run(node.body)
        for handler in node.handlers:
            self.origin = handler.lineno
            header = "except" + (f" {verbatim(handler.type)}" if handler.type else "")
            with self.branch(header + (f" as {handler.name}" if handler.name else ""), node):
                if handler.name:
                    self.relabel(handler.name, self.scopes.around[handler], PUBLIC)
                self.run(handler.body)
        if node.orelse:
            with self.branch("else", node):
                self.run(node.orelse)

    def run_With(self, node: ast.With, at: int = 0) -> None:
        if at == len(node.items):
            self.run(node.body)
            return
        item = node.items[at]
        manager, entered, label = self.value(item.context_expr), self.temporary(), self.temporary()
        self.blame(manager.label)
        with self.block(f"with $Managed({pair(manager)}) as {entered}"), self.judged(node):
            self.define(label, "$state.out")
            if item.optional_vars:
                self.assign(item.optional_vars, self.seen(Value(entered, (label,))))
            self.run_With(node, at + 1)

    def run_Match(self, node: ast.Match) -> None:
        subject, is_open = self.pin(self.value(node.subject)), self.hold("True")
        scope = self.scopes.around[node]
        self.forget(self.assigned_in(node))
        for case in node.cases:
            self.origin = case.pattern.lineno
            with self.branch(f"if {is_open}", node):
                matched, window = self.hold("False"), self.temporary()
                self.emit("$e = True")
                with self.block(f"with $Matching({pair(subject)}) as {window}"):
                    with self.block(f"match {subject.text}"):
                        self.emit(f"case {verbatim(case.pattern)}: {matched} = True")
                with self.block(f"if {matched}"):
                    label = self.seen(Value("", join(subject.label, (window + ".secret",)))).label
                    for part in ast.walk(case.pattern):
                        if name := getattr(part, "name", None) or getattr(part, "rest", None):
                            self.relabel(name, scope, label)
                    with self.block(f"if {self.condition(case.guard) if case.guard else True}"):
                        self.emit(f"{is_open} = False")
                        self.run(case.body)
