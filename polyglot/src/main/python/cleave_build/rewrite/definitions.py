"""Functions, generators and classes."""

import ast
from collections.abc import Callable
from typing import Any

from cleave_runtime.tracker.state import ALL_SECRET, MOVING, NO_LABELS
from cleave_runtime.tracker.state import SECRET as SECRET_FLOW

from ..scopes import Scope, parameters
from .code import Frame, Line
from .copies import Copies
from .labels import PUBLIC, Label, Value, join, mask, pair, spelled
from .spelling import literal
from .tuples import returned_width

RESUME = f"$f = $state.flow; $state.flow = {SECRET_FLOW}"


class Definitions(Copies):
    def function(
        self, header: str, scope: Scope, body: Callable[[], None], doc: Any = None
    ) -> None:
        """Writes a function. The first values that its body needs are put in afterwards."""
        origin = self.origin
        self.frame = Frame(scope, self.frame if self.lines else None)
        with self.block(header):
            self.emit(*([literal(doc)] if doc is not None else []))
            self.declare(scope)
            start = len(self.lines)
            body()
            self.lines[start:start] = [
                Line(self.depth, f"{name} = {text}", origin, name)
                for name, text in self.frame.start.items()
            ]
        self.frame, self.origin = self.frame.parent or self.frame, origin

    def declare(self, scope: Scope) -> None:
        outer = scope.globals | scope.nonlocals
        if scope.is_module:
            outer = {name for name, _ in self.unit.bound}
        elif isinstance(scope.node, ast.GeneratorExp):
            parts = (part for part in ast.walk(scope.node) if isinstance(part, ast.NamedExpr))
            home = scope.statements_scope()
            outer = {it.target.id for it in parts if self.scopes.around[it.target] is home}
        for name in sorted(outer):
            owner = scope.owner(name)
            keyword = "global" if owner.is_module else "nonlocal"
            self.emit(f"{keyword} {name}, {self.shadow(name, owner)}")
        if self.reports and not scope.is_class and self.is_nested():
            self.emit("nonlocal $s")
        for name in scope.bindings if not scope.is_module else ():
            if name not in outer:
                self.frame.start[self.shadow(name, scope)] = "False"
                if name in scope.volatile and not scope.is_class:
                    self.emit(f"if False: {name} = None")  # perhaps only an inner function binds it

    def is_nested(self) -> bool:
        return self.frame.parent is not None and self.frame.parent.parent is not None

    def enter(self, scope: Scope, labels: dict[str, str], body: Callable[[], None]) -> None:
        """Takes the labels of the arguments, runs the body, and hands over that of its result."""
        foreign = f"$m = {ALL_SECRET} if $f == {SECRET_FLOW} else 0"
        if scope.is_generator:
            self.emit(RESUME, f"if $m == {NO_LABELS}: {foreign}")
        else:
            self.emit("$f = -1", f"if $m == {NO_LABELS}: {RESUME}; {foreign}")
        for name, label in labels.items():
            self.define(self.shadow(name, scope), label)
            self.test_type(name, scope, name)
        with self.block("if $k"):
            for name in labels:
                self.gather(self.shadow(name, scope), (f"{literal(name)} in $k",))
        if self.reports:
            if not self.is_nested():
                self.frame.arguments = [self.hold(name) for name in labels]
                self.emit("$s = False")
            self.emit(f"if $m or $k: $s = $received({self.unit.number}, {self.origin})")
        last = self.place() - self.origin + getattr(scope.node, "end_lineno", self.origin)
        self.emit(f"$e = False; $r = False; $v = None; $n = {last}")
        has_parts = returned_width(scope.node) > 0
        self.emit(*[f"$p = {ALL_SECRET}"] * has_parts)
        with self.block("try"):
            body()
        self.emit("except $BaseException as $x: $r = $judge($x, $e); $v = $x; raise")
        with self.block("finally"):
            self.emit("$state.place = $n" + ("" if scope.is_generator else "; $state.out = $r"))
            self.emit(*["$state.parts = $p"] * has_parts)
            self.emit("if $f >= 0: $leave($f, $r, $v)")

    def signature(self, node: ast.FunctionDef | ast.Lambda) -> tuple[str, dict[str, str]]:
        """Evaluates the defaults. Returns the parameter list, and how to find each one's label."""
        arguments = node.args
        positional = [*arguments.posonlyargs, *arguments.args]
        given = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
        defaults = dict(zip(positional, given, strict=True))
        defaults.update(zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True))
        texts, labels, hidden = {}, {}, [f"$m={NO_LABELS}", "$k=()"]
        for at, parameter in enumerate(parameters(arguments)):
            name = parameter.arg
            text = name + (f": {self.annotation(it)}" if (it := parameter.annotation) else "")
            label = f"$m & {1 << at} != 0" if at < len(positional) else "$m < 0"
            if parameter is arguments.vararg:
                text, label = "*" + text, f"$m >> {at} != 0"
            elif parameter is arguments.kwarg:
                text, label = "**" + text, f"$m < 0 or not {name}.keys().isdisjoint($k)"
            if default := defaults.get(parameter):
                value = self.pin(self.value(default))
                text += f" = {value.text}"
                if value.label:
                    hidden += (f"$d{at}={spelled(value.label)}", f"$o{at}={value.text}")
                    label += f" or $d{at} and ({name} is $o{at} or ({name}).__class__ is $float)"
            texts[parameter], labels[name] = text, label
        listed = [texts[it] for it in positional]
        if arguments.posonlyargs:
            listed.insert(len(arguments.posonlyargs), "/")
        listed.append(texts[arguments.vararg] if arguments.vararg else "*")
        listed += (*(texts[it] for it in arguments.kwonlyargs), *hidden)
        return ", ".join(listed + ([texts[arguments.kwarg]] if arguments.kwarg else [])), labels

    def decorators(self, node: ast.FunctionDef | ast.ClassDef) -> list[Value]:
        wanted = [it for it in node.decorator_list if not self.program.api(self.module, it)]
        return [self.pin(self.value(decorator)) for decorator in wanted][::-1]

    def run_FunctionDef(self, node: ast.FunctionDef) -> None:
        decorators, scope = self.decorators(node), self.scopes.inside[node]
        listed, labels = self.signature(node)
        header, doc = f"def {node.name}({listed})", ast.get_docstring(node, clean=False)

        def body() -> None:
            self.guard(node)
            self.run(node.body)

        self.copies(node)
        self.function(header, scope, lambda: self.enter(scope, labels, body), doc)
        value = Value(node.name)
        for decorator in decorators:
            value = self.call(decorator, [value])
        if decorators:
            self.emit(f"{node.name} = {value.text}")
        self.relabel(node.name, self.scopes.around[node], value.label)

    def value_of_Lambda(self, node: ast.Lambda) -> Value:
        scope, name = self.scopes.inside[node], self.temporary()
        listed, labels = self.signature(node)

        def body() -> None:
            self.enter(scope, labels, lambda: self.give(self.value(node.body)))

        self.function(f"def {name}({listed})", scope, body)
        if not self.frame.loops:
            self.emit(f"{name}.__name__ = {name}.__qualname__ = '<lambda>'")
        return Value(name)

    def value_of_GeneratorExp(self, node: ast.GeneratorExp) -> Value:
        """Its first iterable is evaluated at once; a `zip` or `enumerate` there is made later."""
        scope, name, clause = self.scopes.inside[node], self.temporary(), node.generators[0]
        is_spread = self.is_spread(clause.target, clause.iter)
        nodes = clause.iter.args if is_spread else [clause.iter]  # type: ignore[attr-defined]
        values = [self.value(part) for part in nodes]
        names = [f"$a{at}" for at in range(len(values))]

        def loops() -> None:
            total = self.temporary()
            self.define(total, "False")
            for part, value, argument in zip(nodes, values, names, strict=True):
                label = value.label if value.label in (PUBLIC, ("True",)) else (argument + "l",)
                self.evaluated[part] = Value(argument, label, value.kind)
                self.define(argument + "l", f"$m & {1 << names.index(argument)} != 0")

            def element() -> None:
                value = self.value(node.elt)
                self.suspend(value._replace(label=join(value.label, (total,))))

            self.clauses(node, 0, total, element)
            self.emit(f"$r = {total}")

        header = f"def {name}({', '.join(names)}, $m, $k=())"
        self.function(header, scope, lambda: self.enter(scope, {}, loops))
        arguments = ", ".join(value.text for value in values)
        return Value(self.hold(f"{name}({arguments}, {mask([it.label for it in values])})"))

    def suspend(self, value: Value) -> Value:
        sent = self.temporary()
        self.emit(
            f"$state.place = {self.place()}", f"$leave($f, {spelled(value.label)}, {value.text})"
        )
        self.emit(
            f"try: {sent} = yield {value.text}", f"finally: {RESUME}; $e = $f == {SECRET_FLOW}"
        )
        return Value(sent, self.settle((f"$f == {SECRET_FLOW}",)))

    def value_of_Yield(self, node: ast.Yield) -> Value:
        return self.suspend(self.value(node.value) if node.value else Value("None"))

    def value_of_YieldFrom(self, node: ast.YieldFrom) -> Value:
        source, result = self.value(node.value), self.temporary()
        self.blame(source.label)
        items = self.hold(f"$cursor({pair(source)})")
        self.emit(f"$state.place = {self.place()}; $state.flow = $f")
        self.emit(f"try: {result} = yield from {items}", f"finally: {RESUME}")
        return Value(result, self.settle((f"{items}.secret",)))

    def run_ClassDef(self, node: ast.ClassDef) -> None:
        decorators, scope = self.decorators(node), self.scopes.inside[node]
        given = self.arguments(node, Value(""))
        own = [name for name in scope.bindings if scope.owner(name) is scope]
        labels = {scope.mangled(name): self.shadow(name, scope) for name in own}
        self.emit(*(f"{shadow} = False" for shadow in labels.values()))
        with self.block("try"):
            with self.block(f"class {node.name}(*{given}.values, **{given}.keywords)"):
                self.class_body(
                    node, scope, join(tuple(labels.values()), (given + ".any_label()",))
                )
        self.emit(f"finally: $state.flow = {SECRET_FLOW}")
        secrets = ", ".join(f"{literal(name)}: {shadow}" for name, shadow in labels.items())
        value = made = Value(self.hold(f"$defined({node.name}, {{{secrets}}})"))
        for decorator in decorators:
            value = self.call(decorator, [value])
        label: Label = (f"{given}.any_label()",)
        if decorators:
            self.emit(f"{node.name} = $defined({value.text}, {{{secrets}}})")
            label += (f"({spelled(value.label)} and {value.text} is not {made.text})",)
        self.relabel(node.name, self.scopes.around[node], label)

    def class_body(self, node: ast.ClassDef, scope: Scope, label: Label) -> None:
        """Its temporaries belong to the function around it, so that the class has none of them."""
        frame, origin = self.frame, self.origin
        frame.known = {}
        if (doc := ast.get_docstring(node, clean=False)) is not None:
            self.emit(literal(doc))
        self.declare(scope)
        start, first = len(self.lines), len(frame.allocated)
        frame.allocated += (self.shadow(name, scope) for name in scope.bindings
                            if scope.owner(name) is scope)  # fmt: skip
        self.run(node.body)
        self.origin = origin
        # What runs next is the metaclass, which may call the script's hooks.
        self.emit(f"$state.flow = {SECRET_FLOW} if {spelled(label)} else {MOVING}")
        borrowed = list(dict.fromkeys(frame.allocated[first:]))
        for name in borrowed:
            frame.start.setdefault(name, "None")
        names = ", ".join(["$e", *borrowed] + ["$s"] * self.reports)
        self.lines.insert(start, Line(self.depth, f"nonlocal {names}", origin))
