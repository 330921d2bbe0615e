"""Operators, elements and fields."""

import ast

from ..model import Module, Variable
from .code import Line, Loop
from .labels import PUBLIC, SECRET, Label, Value, are_numbers, cheap, is_a, join, pair, spelled
from .names import Names
from .spelling import OPERATORS, literal


def _is_steady(term: str, loop: Loop) -> bool:
    """Whether a term has the same value before the loop as in it. Only a local's starts so."""
    return term == "True" or (term[1].isdigit() and term not in loop.assigned)


class Operations(Names):
    def either(self, test: str, fast: str, slow: str, label: Label, kind: str = "") -> Value:
        """An operation whose label is its operands', and what its slow path finds besides."""
        self.blame(cheap(label))
        if not test:
            return Value(self.hold(fast), label, kind)
        result, found = self.temporary(), self.rare("False")
        with self.block(f"if {test}"):
            self.emit(f"{result} = {fast}")
            self.define(found, "False")
        with self.block("else"):
            self.emit(f"{result} = {slow}")
            self.define(found, "$state.out")
        self.seen(Value(result, (found,)))
        return Value(result, join(label, (found,)), kind)

    def operate(self, operator: ast.AST, left: Value, right: Value) -> Value:
        """With a secret operand anything may run, since outside a window all is taken as secret."""
        name, symbol = OPERATORS[type(operator)]
        label = join(left.label, right.label)
        test = "" if label == SECRET else are_numbers(left, right)
        test = f"$e or {test}" if test and cheap(label) else test
        fast = f"{left.text} {symbol} {right.text}"
        return self.either(test, fast, f"$binary({name!r}, {pair(left)}, {pair(right)})", label)

    def operate_in_place(self, operator: ast.AST, left: Value, right: Value) -> Value:
        name, symbol = OPERATORS[type(operator)]
        label = join(left.label, right.label)
        test = are_numbers(left) if label == SECRET else are_numbers(left, right)
        fast = f"{left.text} {symbol} {right.text}"
        return self.either(test, fast, f"$in_place({name!r}, {pair(left)}, {pair(right)})", label)

    def value_of_BinOp(self, node: ast.BinOp) -> Value:
        left, right = self.value(node.left), self.value(node.right)
        if isinstance(node.left, ast.List) and isinstance(node.op, ast.Mult):
            slow = f"$binary('mul', {pair(left)}, {pair(right)})"
            label = join(left.label, right.label)
            return self.either(are_numbers(right), f"{left.text} * {right.text}", slow, label)
        return self.operate(node.op, left, right)

    def value_of_UnaryOp(self, node: ast.UnaryOp) -> Value:
        operand = self.value(node.operand)
        if isinstance(node.op, ast.Not):
            truth = self.truth(operand)
            return Value(self.hold(f"not {truth.text}"), truth.label, "bool")
        name, symbol = OPERATORS[type(node.op)]
        slow = f"$unary({name!r}, {pair(operand)})"
        kind = operand.kind if operand.kind in ("int", "float") else ""
        return self.either(are_numbers(operand), symbol + operand.text, slow, operand.label, kind)

    def truth(self, value: Value) -> Value:
        if value.kind == "bool":
            return value
        test, slow = f"({value.text}).__class__ is $bool", f"$truth({pair(value)})"
        return self.either(test, value.text, slow, value.label, "bool")

    def compare(self, operator: ast.cmpop, left: Value, right: Value) -> Value:
        if isinstance(operator, ast.Is | ast.IsNot):
            symbol = "is" if isinstance(operator, ast.Is) else "is not"
            sides = [self.hold(it.text) if it.kind not in ("", "bool") else it.text
                     for it in (left, right)]  # fmt: skip
            label = join(left.label, right.label)
            return Value(self.hold(f"{sides[0]} {symbol} {sides[1]}"), label, "bool")
        if isinstance(operator, ast.In | ast.NotIn):
            self.blame(cheap(join(left.label, right.label)))
            negation = "not " if isinstance(operator, ast.NotIn) else ""
            call = f"{negation}$contains({pair(right)}, {pair(left)})"
            return self.seen(self.returned(call, "bool"))
        return self.operate(operator, left, right)

    def is_list_access(self, container: Value, key: Value) -> str:
        if container.kind or key.kind not in ("", "int"):
            return ""
        test = is_a("list", container)
        return test if key.kind else f"{test} and {is_a('int', key)}"

    def element(self, container: Value, key: Value) -> Value:
        label = join(container.label, key.label)
        slow = f"$element({pair(container)}, {pair(key)})"
        if container.is_marked and key.kind != "slice":
            return self.either("", f"{container.text}[{key.text}]", slow, SECRET)
        test = self.is_list_access(container, key)
        if not test:
            self.blame(cheap(label))
            return self.seen(self.returned(slow))
        return self.of_list(container, test, f"{container.text}[{key.text}]", slow, label)

    def of_list(self, container: Value, test: str, fast: str, slow: str, label: Label) -> Value:
        """An operation whose fast path reads a list, and so takes the list's mark."""
        self.blame(cheap(label))
        result, found, watched = self.temporary(), self.rare("False"), self.temporary()
        with self.block(f"if {test}"):
            self.emit(f"{result} = {fast}")
            self.define(found, "False")
            self.define(watched, container.text)
        with self.block("else"):
            self.emit(f"{result} = {slow}")
            self.define(found, "$state.out")
            self.define(watched, "None")
        own = (found, self.is_marked(watched))
        self.seen(Value(result, own))
        return Value(result, join(label, own))

    def mark_early(self, container: Value, label: Label, last: str) -> None:
        """Marks a list before the loops that will write a secret to it in each round.

        A call in a loop, however seldom it runs, keeps the compiler from hoisting anything out.
        """
        shadow, depth = "$" + container.tested[len("$is") :], self.depth
        outermost: dict[Label, Line] = {}  # for each part of the label, where it is known first
        for loop in self.frame.loops[::-1] if container.tested else ():
            depth -= 1
            steady = tuple(term for term in label if _is_steady(term, loop))
            if (
                not (loop.header and loop.header.depth == depth and steady)
                or shadow in loop.assigned
            ):
                break
            outermost[steady] = loop.header
        for steady, header in outermost.items():
            test = f"{is_a('list', container)} and {container.text} is not {last}"
            text = f"if {test} and {spelled(steady)}: {last} = $wrote({container.text})"
            self.lines.insert(self.lines.index(header), Line(header.depth, text, header.origin))

    def note_write(self, container: Value, label: Label, last: str = "") -> None:
        """Marks a list that a secret went into, unless it is the one that was marked last."""
        if label:
            last = last or self.cache()
            test = f"{container.text} is not {last} and {spelled(label)}"
            self.emit(f"if {test}: {last} = $wrote({container.text})")

    def set_element(self, container: Value, key: Value, value: Value, last: str = "") -> None:
        label = join(container.label, key.label, value.label)
        slow = f"$set_element({pair(container)}, {pair(key)}, {pair(value)})"
        self.blame(cheap(label))
        if not (test := self.is_list_access(container, key)):
            self.emit(slow)
            return
        if not last:
            last = self.cache()
            self.mark_early(container, label, last)
        with self.block(f"if {test}"):
            self.emit(f"{container.text}[{key.text}] = {value.text}")
            self.note_write(container, label, last)
        self.emit(f"else: {slow}")

    def value_of_Subscript(self, node: ast.Subscript) -> Value:
        return self.element(self.value(node.value), self.value(node.slice))

    def value_of_Slice(self, node: ast.Slice) -> Value:
        parts = [
            self.value(it) if it else Value("None") for it in (node.lower, node.upper, node.step)
        ]
        text = self.hold(f"$slice({', '.join(part.text for part in parts)})")
        return Value(text, join(*(part.label for part in parts)), "slice")

    def member(self, node: ast.Attribute) -> str:
        return self.scopes.around[node].mangled(node.attr)

    def value_of_Attribute(self, node: ast.Attribute) -> Value:
        meaning = self.program.meaning(self.module, node)
        if isinstance(meaning, Module):
            return Value(self.hold(f"$modules[{meaning.number}]"))
        if isinstance(meaning, Variable):
            owner = f"$modules[{meaning.module.number}]"
            return self.variable(meaning, f"{owner}.{meaning.name}", f"{owner}.$g_{meaning.name}")
        if self.dotted(node).startswith("math."):
            return Value(self.hold(f"{self.value(node.value).text}.{node.attr}"))
        return self.field(self.value(node.value), self.member(node))

    def field(self, owner: Value, name: str) -> Value:
        self.blame(cheap(owner.label))
        slow = f"$attribute({pair(owner)}, {literal(name)})"
        if not self.frame.loops or owner.kind or name.startswith("__"):
            return self.seen(self.returned(slow))
        last, epoch, answer = self.cache(), self.temporary(), self.temporary()
        result, label = self.temporary(), self.temporary()
        with self.block(f"if {owner.text} is {last} and {epoch} == $state.epoch"):
            self.emit(f"{result} = {owner.text}.{name}")
            self.define(label, spelled(join((answer,), owner.label)))
        with self.block("else"):
            self.emit(f"{result} = {slow}")
            self.define(label, "$state.out")
            with self.block(f"if $is_plain({owner.text}, {literal(name)})"):
                self.emit(f"{last} = {owner.text}; {epoch} = $state.epoch")
                self.define(answer, f"$secret_field({owner.text}, {literal(name)})")
        return self.seen(Value(result, (label,)))

    def set_field(self, owner: Value, name: str, value: Value) -> None:
        self.blame(cheap(join(owner.label, value.label)))
        self.emit(f"$assign({pair(owner)}, {literal(name)}, {pair(value)})")

    def assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            self.bind(target.id, self.scopes.around[target], value)
        elif isinstance(target, ast.Attribute):
            meaning = self.program.meaning(self.module, target)
            if isinstance(meaning, Variable) and self.view.is_secret(meaning):
                value = Value(self.hold(f"$secret({value.text})"), SECRET)
            self.set_field(self.value(target.value), self.member(target), value)
        elif isinstance(target, ast.Subscript):
            self.set_element(self.value(target.value), self.value(target.slice), value)
        else:
            assert isinstance(target, ast.Tuple | ast.List)
            self.unpack(target.elts, value)

    def unpack(self, targets: list[ast.expr], value: Value) -> None:
        stars = [isinstance(target, ast.Starred) for target in targets]
        limit = None if any(stars) else len(targets) + 1
        slow = f"$collect({pair(value)}, {limit})"
        items = self.either(f"({value.text}).__class__ is $tuple", value.text, slow, value.label)
        label = self.settle(items.label)
        names = [self.temporary() for _ in targets]
        pattern = "".join(f"{'*' * star}{name}, " for star, name in zip(stars, names, strict=True))
        self.emit(f"$e = {spelled(label)}", f"({pattern}) = {items.text}")
        for target, name in zip(targets, names, strict=True):
            self.assign(
                target.value if isinstance(target, ast.Starred) else target, Value(name, label)
            )

    def constant(self, item: object) -> Value:
        return Value(literal(item), PUBLIC, type(item).__name__ if item is not None else "")
