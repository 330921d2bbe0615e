"""Calls."""

import ast

from cleave_runtime.tracker.tables import SCALAR_BUILTINS

from ..scopes import Function, parameters
from .labels import SECRET, Value, are_numbers, cheap, is_a, join, mask, pair, spelled
from .operations import Operations
from .spelling import literal


class Calls(Operations):
    def value_of_Call(self, node: ast.Call) -> Value:
        if api := self.program.api(self.module, node):
            return self.call_api(api, node.args[0])
        is_simple = not node.keywords and ast.Starred not in map(type, node.args)
        dotted = self.dotted(node.func)
        if is_simple and (known := self.call_builtin(dotted, node)):
            return known
        if isinstance(node.func, ast.Attribute) and not self.program.meaning(
            self.module, node.func
        ):
            return self.call_method(node, node.func, is_simple and not dotted)
        function = self.value(node.func)
        if not is_simple or dotted:
            given = self.arguments(node, function)
            return self.seen(self.returned(f"$call({pair(function)}, {given})"))
        values = [self.value(argument) for argument in node.args]
        if definition := self.sure_function(node.func):
            self.emit("$e = False")
            call = _direct(function.text, values, [])
            is_generator = self.is_generator(definition)
            return Value(self.hold(call)) if is_generator else self.seen(self.returned(call))
        return self.call(function, values)

    def is_generator(self, definition: ast.AST) -> bool:
        scopes = (module.scopes.inside.get(definition) for module in self.program.modules)
        return any(scope.is_generator for scope in scopes if scope)

    def sure_function(self, node: ast.expr) -> ast.AST | None:
        """The tracked function that an expression is sure to be."""
        if definition := self.view.function_of(self.program.meaning(self.module, node)):
            return definition
        if isinstance(node, ast.Name):
            owner = self.scopes.around[node].owner(node.id)
            bindings = owner.bindings.get(node.id, [])
            if self.is_steady(node.id, owner) and len(bindings) == 1:
                if isinstance(bindings[0], ast.FunctionDef) and not bindings[0].decorator_list:
                    return bindings[0]
        return None

    def call(self, function: Value, values: list[Value]) -> Value:
        self.blame(cheap(function.label))
        if function.kind:
            function = function._replace(text=self.hold(function.text))
        test, fast = f"$is_tracked({function.text})", _direct(function.text, values, [])
        result, label = self.temporary(), self.temporary()
        with self.block(f"if {test}"):
            self.emit("$state.out = False", f"{result} = {fast}")
            self.define(label, spelled(join(("$state.out",), function.label)))
        with self.block("else"):
            self.emit(f"{result} = $call({pair(function)}, {_listed(values)})")
            self.define(label, "$state.out")
        return self.seen(Value(result, (label,)))

    def call_api(self, name: str, argument: ast.expr) -> Value:
        if name == "secret" and isinstance(argument, ast.Attribute):
            if not self.program.meaning(self.module, argument):
                owner, member = self.value(argument.value), self.member(argument)
                value = self.field(owner, member)
                self.emit(f"$secret({value.text})", f"$hide({owner.text}, {literal(member)})")
                return Value(value.text, SECRET)
        value = self.value(argument)
        if name == "trusted":
            return value
        self.emit("$e = True")
        result = self.hold(f"${name}({value.text})")
        if name == "declassify":
            return Value(result)
        if isinstance(argument, ast.Name):
            self.hide_local(argument)
        return Value(result, SECRET)

    def hide_local(self, node: ast.Name) -> None:
        """A number or a string takes no mark, so `secret(pin)` labels the variable itself."""
        owner = self.scopes.around[node].owner(node.id)
        if not owner.is_module:
            shadow = self.shadow(node.id, owner)
            self.define(shadow, "True")
            self.frame.known.pop(shadow, None)

    def call_builtin(self, dotted: str, node: ast.Call) -> Value | None:
        module, _, name = dotted.partition(".")
        if dotted == "builtins.super" and not node.args:
            return self.call_super(node)
        if dotted == "builtins.len" and len(node.args) == 1:
            operand = self.value(node.args[0])
            test, fast = is_a("list", operand), f"$len({operand.text})"
            length = self.of_list(operand, test, fast, f"$length({pair(operand)})", operand.label)
            return length._replace(kind="int")
        if not (module == "math" or (module == "builtins" and name in SCALAR_BUILTINS)):
            return None
        function = self.value(node.func)
        values = [self.value(argument) for argument in node.args]
        fast = f"{function.text}({', '.join(value.text for value in values)})"
        slow = f"$call({function.text}, False, {_listed(values)})"
        label = join(*(value.label for value in values))
        kind = name if dotted in ("builtins.range", "builtins.int", "builtins.float") else ""
        return self.either(are_numbers(*values), fast, slow, label, kind)

    def call_super(self, node: ast.Call) -> Value | None:
        scope = self.scopes.around[node]
        while scope.parent is not None and not scope.parent.is_class:
            scope = scope.parent
        if not isinstance(scope.node, Function) or not parameters(scope.node.args):
            return None
        first = parameters(scope.node.args)[0].arg
        text = self.hold(f"$super(__class__, {first})")
        return Value(text, (self.shadow(first, scope),), "super")

    def call_method(self, node: ast.Call, function: ast.Attribute, is_simple: bool) -> Value:
        owner, name = self.value(function.value), self.member(function)
        if not is_simple or owner.kind:
            given = self.arguments(node, owner)
            return self.seen(self.returned(f"$invoke({pair(owner)}, {literal(name)}, {given})"))
        values = [self.value(argument) for argument in node.args]
        return self.invoke(owner, name, values)

    def invoke(self, owner: Value, name: str, values: list[Value]) -> Value:
        self.blame(cheap(owner.label))
        result, label, bound = self.temporary(), self.temporary(), self.temporary()
        keyword = "if"
        if name == "append" and len(values) == 1:
            keyword = "elif"
            with self.block(f"if {is_a('list', owner)}"):
                self.emit(f"{result} = {owner.text}.append({values[0].text})")
                self.note_write(owner, join(owner.label, values[0].label))
                self.define(label, "False")
        with self.block(
            f"{keyword} ({bound} := $method({owner.text}, {literal(name)})) is not None"
        ):
            self.emit("$state.out = False", f"{result} = {_direct(bound, values, [owner])}")
            self.define(label, "$state.out")
        with self.block("else"):
            self.emit(f"{result} = $invoke({pair(owner)}, {literal(name)}, {_listed(values)})")
            self.define(label, "$state.out")
        return self.seen(Value(result, (label,)))

    def arguments(self, node: ast.Call | ast.ClassDef, target: Value) -> str:
        """Any arguments, as an object for the runtime."""
        positional = node.args if isinstance(node, ast.Call) else node.bases
        plain = next(
            (i for i, it in enumerate(positional) if type(it) is ast.Starred), len(positional)
        )
        given = self.hold(_listed([self.value(argument) for argument in positional[:plain]]))
        for argument in positional[plain:]:
            if isinstance(argument, ast.Starred):
                value = self.value(argument.value)
                self.emit(f"$e = {spelled(value.label)}", f"$spread({given}, {pair(value)})")
            else:
                value = self.value(argument)
                self.emit(f"$spread({given}, ({value.text},), {spelled(value.label)})")
        for keyword in node.keywords:
            value = self.value(keyword.value)
            source = f"{{{literal(keyword.arg)}: {value.text}}}" if keyword.arg else value.text
            self.blame(value.label)
            self.emit(f"$spread_keywords({given}, {source}, $e)")
        self.blame(join(target.label, (given + ".any_label()",)))
        return given


def _listed(values: list[Value]) -> str:
    texts = "".join(value.text + ", " for value in values)
    return f"$Arguments(({texts}), {mask([value.label for value in values])})"


def _direct(function: str, values: list[Value], receiver: list[Value]) -> str:
    labels = mask([value.label for value in (*receiver, *values)])
    return f"{function}({''.join(value.text + ', ' for value in values)}$m={labels})"
