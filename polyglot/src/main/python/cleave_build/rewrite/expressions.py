"""Displays, conditional expressions and f-strings."""

import ast

from .labels import Label, Value, cheap, join, pair, spelled
from .loops import Loops
from .spelling import literal


class Expressions(Loops):
    def value_of_Constant(self, node: ast.Constant) -> Value:
        return self.constant(node.value)

    def value_of_NamedExpr(self, node: ast.NamedExpr) -> Value:
        value = self.pin(self.value(node.value))
        self.assign(node.target, value)
        return value

    def elements(self, nodes: list[ast.expr]) -> Value:
        """The inside of a display."""
        texts, labels = [], []
        for node in nodes:
            value = self.value(node.value if isinstance(node, ast.Starred) else node)
            if isinstance(node, ast.Starred):
                self.blame(cheap(value.label))
                value = self.seen(self.returned(f"[*$collect({pair(value)})]"))
            texts.append(("*" if isinstance(node, ast.Starred) else "") + value.text + ", ")
            labels.append(value.label)
        return Value("".join(texts), join(*labels))

    def value_of_List(self, node: ast.List) -> Value:
        inside = self.elements(node.elts)
        return Value(self.hold(f"[{inside.text}]"), inside.label)

    def value_of_Tuple(self, node: ast.Tuple) -> Value:
        inside = self.elements(node.elts)
        return Value(self.hold(f"({inside.text})"), inside.label, "tuple")

    def value_of_Set(self, node: ast.Set) -> Value:
        inside = self.elements(node.elts)
        if all(isinstance(element, ast.Constant) for element in node.elts):
            return Value(self.hold(f"{{{inside.text}}}"), kind="set")
        return self.hashed("set", Value(f"[{inside.text}]", inside.label))

    def value_of_Dict(self, node: ast.Dict) -> Value:
        pairs: list[tuple[str, str]] = []
        labels: list[Label] = []
        for key_node, value_node in zip(node.keys, node.values, strict=True):
            key = self.value(key_node) if key_node else None
            value = self.value(value_node)
            if key is None:
                self.blame(cheap(value.label))
                value = self.seen(self.returned(f"$entries({pair(value)}).items()"))
            pairs.append((key.text if key else "", value.text))
            labels += (value.label, key.label if key else ())
        if all(isinstance(key, ast.Constant) for key in node.keys):
            inside = ", ".join(f"{key}: {value}" for key, value in pairs)
            table, by_key = f"{{{inside}}}", zip(pairs, labels[::2], strict=True)
            if secrets := "".join(f"({key}, {spelled(it)}), " for (key, _), it in by_key if it):
                table = f"$record({table}, ({secrets}))"
            return Value(self.hold(table), kind="dict")
        inside = ", ".join(f"({key}, {value})" if key else f"*{value}" for key, value in pairs)
        return self.hashed("dict", Value(f"[{inside}]", join(*labels)))

    def value_of_JoinedStr(self, node: ast.JoinedStr) -> Value:
        parts = [self.value(part) for part in node.values]
        text = self.hold(f"''.join([{', '.join(part.text for part in parts)}])")
        return Value(text, join(*(part.label for part in parts)), "str")

    def value_of_FormattedValue(self, node: ast.FormattedValue) -> Value:
        value = self.value(node.value)
        spec = self.value(node.format_spec) if node.format_spec else Value("''")
        conversion = literal(chr(node.conversion) if node.conversion > 0 else "")
        self.blame(join(value.label, spec.label))
        return self.seen(self.returned(f"$formatted({pair(value)}, {conversion}, {pair(spec)})"))

    def value_of_IfExp(self, node: ast.IfExp) -> Value:
        condition = self.truth(self.value(node.test))
        result, label = self.temporary(), self.temporary()
        for header, branch in ((f"if {condition.text}", node.body), ("else", node.orelse)):
            with self.block(header):
                value = self.value(branch)
                self.emit(f"{result} = {value.text}")
                self.define(label, spelled(value.label))
        return Value(result, join(condition.label, (label,)))

    def value_of_BoolOp(self, node: ast.BoolOp) -> Value:
        chain = Chain(self, isinstance(node.op, ast.And))
        for at, operand in enumerate(node.values):
            with self.block(f"if {chain.goes_on}"):
                chain.add(self.value(operand), at == len(node.values) - 1)
        return chain.value()

    def value_of_Compare(self, node: ast.Compare) -> Value:
        left = self.value(node.left)
        if len(node.ops) == 1:
            return self.compare(node.ops[0], left, self.value(node.comparators[0]))
        chain = Chain(self, True)
        for at, (operator, operand) in enumerate(zip(node.ops, node.comparators, strict=True)):
            with self.block(f"if {chain.goes_on}"):
                right = self.value(operand)
                chain.add(self.compare(operator, left, right), at == len(node.ops) - 1)
            left = right
        return chain.value()


class Chain:
    """Operands that are evaluated while each is true, or while each is false."""

    def __init__(self, code: Expressions, while_true: bool) -> None:
        self.code = code
        self.negation = "" if while_true else "not "
        self.goes_on = code.hold("True")
        self.result, self.label = code.temporary(), code.temporary()
        self.kinds: set[str] = set()
        code.define(self.label, "False")

    def add(self, value: Value, is_last: bool) -> None:
        self.kinds.add(value.kind)
        self.code.emit(f"{self.result} = {value.text}")
        if not is_last:
            value = self.code.truth(value)
            self.code.emit(f"{self.goes_on} = {self.negation}{value.text}")
        self.code.gather(self.label, value.label)

    def value(self) -> Value:
        return Value(self.result, (self.label,), "bool" if self.kinds == {"bool"} else "")
