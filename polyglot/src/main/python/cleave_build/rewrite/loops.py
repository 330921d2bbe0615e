"""Iteration: `for`, and the comprehensions that are written as loops."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .calls import Calls
from .code import Loop
from .labels import PUBLIC, SECRET, Label, Value, cheap, join, pair, spelled

JUMPS = (ast.Break, ast.Continue, ast.Raise, ast.Return, ast.Yield, ast.YieldFrom)


class Loops(Calls):
    def source(self, node: ast.expr) -> Value:
        """Something for the interpreter's own `for`, with the label of its current element."""
        method = node.func if isinstance(node, ast.Call) and not node.args else None
        if isinstance(method, ast.Attribute) and method.attr in ("items", "keys", "values"):
            if (
                node not in self.evaluated
                and not self.program.meaning(self.module, method)
                and not getattr(node, "keywords", 0)
            ):
                return self.source_of(self.value(method.value), method.attr)
        return self.source_of(self.value(node))

    def source_of(self, value: Value, view: str = "") -> Value:
        label = self.settle(value.label, lookups=False)
        if value.kind == "range":
            return Value(value.text, label, "int")
        value = Value(value.text if value.text.startswith("$t") else self.hold(value.text), label)
        items, watched, cursor = self.temporary(), self.temporary(), self.rare("None")
        kind = f"({value.text}).__class__"
        self.blame(cheap(label))
        self.define(cursor, "None")
        is_dict = f"{kind} is $dict"
        is_dict += f" and $id({value.text}) not in $KEYS" if view in ("", "keys") else ""
        with self.block("if " + ("" if view else f"{kind} is $list or ") + is_dict):
            self.emit(f"{items} = {value.text}" + (view and f".{view}()"))
            self.define(watched, value.text)
        with self.block("else"):
            self.define(watched, "None")
            if view:
                value = self.invoke(value, view, [])
                self.emit(f"{items} = {cursor} = $cursor({pair(value)})")
            else:
                plain = " or ".join(f"{kind} is ${it}" for it in ("range", "tuple", "str", "bytes"))
                self.emit(f"if {plain}: {items} = {value.text}")
                self.emit(f"else: {items} = {cursor} = $cursor({pair(value)})")
        own = (f"({cursor} is not None and {cursor}.secret)", self.is_marked(watched))
        return Value(items, join(label, own))

    def is_spread(self, target: ast.expr, node: ast.expr) -> str:
        """Which builtin, if any, gives each part of the target a source of its own."""
        parts = getattr(target, "elts", [])
        if not isinstance(node, ast.Call) or node.keywords or len(parts) < 2:
            return ""
        dotted = self.dotted(node.func) if ast.Starred not in map(type, parts + node.args) else ""
        if dotted == "builtins.zip" and len(node.args) == len(parts):
            return "zip"
        is_counted = dotted == "builtins.enumerate" and len(parts) == 2 and len(node.args) in (1, 2)
        return "enumerate" if is_counted else ""

    def sources(self, target: ast.expr, node: ast.expr) -> tuple[str, list[tuple[ast.expr, Value]]]:
        """What to loop over, and for each part of the target the source that it comes from."""
        if isinstance(node, ast.Call) and (spread := self.is_spread(target, node)):
            parts = getattr(target, "elts", [])
            if spread == "zip":
                each = [self.source(argument) for argument in node.args]
                text = f"$zip({', '.join(source.text for source in each)})"
                return text, list(zip(parts, each, strict=True))
            items = self.source(node.args[0])
            first = self.pin(self.value(node.args[1])) if node.args[1:] else Value("0")
            counter = Value("", first.label, "int")
            return f"$enumerate({items.text}, {first.text})", [
                (parts[0], counter),
                (parts[1], items),
            ]
        items = self.source(node)
        return items.text, [(target, items)]

    def own_name(self, target: ast.expr) -> str:
        """The name of a local that the loop may assign directly."""
        if not isinstance(target, ast.Name):
            return ""
        owner = self.scopes.around[target].owner(target.id)
        return self.spelling(target.id, owner) if self.is_steady(target.id, owner) else ""

    @contextmanager
    def loop(
        self, text: str, parts: list[tuple[ast.expr, Value]], body: list[ast.AST]
    ) -> Iterator[None]:
        changed = self.assigned_in(*body)
        forgotten = changed | self.assigned_in(*(target for target, _ in parts))
        self.forget(forgotten)
        names = [self.own_name(target) or self.temporary() for target, _ in parts]
        may_skip = any(isinstance(part, JUMPS) for node in body for part in ast.walk(node))
        with self.block(f"for {', '.join(names)} in {text}"):
            self.frame.loops.append(Loop(forgotten, None if may_skip else self.lines[-1]))
            for name, (target, source) in zip(names, parts, strict=True):
                element = self.seen(Value(name, source.label))
                if not (isinstance(target, ast.Name) and self.own_name(target)):
                    self.assign(target, element)
                    continue
                scope = self.scopes.around[target]
                self.relabel(target.id, scope, source.label)
                shadow = self.shadow(target.id, scope.owner(target.id))
                if shadow not in changed:
                    kind = "int" if source.kind == "int" else ""
                    self.frame.known[shadow] = Value(name, source.label, kind)
            yield
        self.frame.loops.pop()
        self.forget(forgotten)

    def run_For(self, node: ast.For) -> None:
        with self.loop(*self.sources(node.target, node.iter), list(node.body)):
            self.run(node.body)
        if node.orelse:
            with self.block("else"):
                self.run(node.orelse)
            self.forget(self.assigned_in(node))

    def gather(self, total: str, label: Label) -> None:
        if label:
            self.define(total, spelled(join((total,), label)))

    def clauses(self, node: ast.expr, at: int, total: str, body: Callable[[], None]) -> None:
        """A comprehension's loops. What they run over and what they test join the `total` label."""
        generators: list[ast.comprehension] = node.generators  # type: ignore[attr-defined]
        if at == len(generators):
            body()
            return
        clause = generators[at]
        text, parts = self.sources(clause.target, clause.iter)
        drawn = join(*(source.label for _, source in parts))
        with self.loop(text, parts, [*clause.ifs, *generators[at + 1 :]]):
            self.gather(total, drawn)
            for condition in clause.ifs:
                truth = self.truth(self.value(condition))
                self.gather(total, truth.label)
                self.emit(f"if not {truth.text}: continue")
            self.clauses(node, at + 1, total, body)
        self.gather(total, drawn)

    def comprehension(self, node: ast.expr, parts: list[ast.expr]) -> Value:
        """A list of the elements, or of the pairs."""
        scope = self.scopes.inside[node]
        for name in scope.bindings:
            self.frame.allocated += (self.spelling(name, scope), self.shadow(name, scope))
        items, total = self.hold("[]"), self.temporary()
        self.define(total, "False")
        label: list[Label] = [PUBLIC]

        def add() -> None:
            values = [self.value(part) for part in parts]
            label[0] = join(*(value.label for value in values))
            self.gather(total, label[0])
            texts = ", ".join(value.text for value in values)
            self.emit(f"{items}.append({texts if len(values) == 1 else f'({texts})'})")

        self.clauses(node, 0, total, add)
        return Value(items, SECRET if label[0] == SECRET else (total,))

    def hashed(self, kind: str, parts: Value) -> Value:
        self.blame(cheap(parts.label))
        return self.returned(f"$hashed(${kind}, {pair(parts)})", kind)

    def value_of_ListComp(self, node: ast.ListComp) -> Value:
        return self.comprehension(node, [node.elt])

    def value_of_SetComp(self, node: ast.SetComp) -> Value:
        return self.hashed("set", self.comprehension(node, [node.elt]))

    def value_of_DictComp(self, node: ast.DictComp) -> Value:
        return self.hashed("dict", self.comprehension(node, [node.key, node.value]))
