"""What a unit names, changes and marks."""

import ast
from typing import Any

from cleave_runtime.tracker.tables import MIRRORED, words

from .flows import Flows
from .model import Module, Unit, Variable
from .program import Program
from .refusals import refusals
from .rewrite.spelling import OPERATORS
from .scopes import Function, Import

# Calls that give the same value on each side, and have no effect.
HARMLESS = words("""
    builtins.abs builtins.bool builtins.bytearray builtins.bytes builtins.bytes.fromhex builtins.chr
    builtins.complex builtins.dict builtins.float builtins.frozenset builtins.int builtins.len
    builtins.list builtins.max builtins.min builtins.ord builtins.pow builtins.range builtins.round
    builtins.set builtins.sorted builtins.str builtins.str.maketrans builtins.sum builtins.tuple
    collections.Counter collections.OrderedDict collections.defaultdict collections.deque
    collections.namedtuple datetime.date datetime.datetime datetime.timedelta decimal.Decimal
    enum.Enum enum.IntEnum fractions.Fraction logging.getLogger pathlib.Path re.compile
    struct.Struct typing.NamedTuple typing.NewType typing.TypeVar
""")
# Calls that only change how the library works from then on.
SETTINGS = words("""
    decimal.Context decimal.getcontext decimal.setcontext sys.set_int_max_str_digits
    warnings.filterwarnings warnings.simplefilter
""")
HARMLESS_METHODS = words("encode format join lower split strip upper")
DATA_BASES = ("enum.", "typing.NamedTuple", "typing.TypedDict", "collections.namedtuple")
ITERATION = ("iter", "next", "getitem")
# The special methods that a construct may call.
IMPLIED: dict[type, tuple[str, ...]] = {
    **dict.fromkeys((ast.For, ast.comprehension, ast.Starred, ast.YieldFrom, ast.Tuple), ITERATION),
    **dict.fromkeys((ast.If, ast.While, ast.IfExp, ast.BoolOp, ast.Assert), ("bool", "len")),
    **dict.fromkeys((ast.Dict, ast.Set, ast.DictComp, ast.SetComp), ("hash", "eq")),
    ast.UnaryOp: ("bool", "len", "neg", "pos", "invert"),
    ast.Compare: (*MIRRORED, "contains", "hash", *ITERATION),
    ast.FormattedValue: ("format", "str", "repr"),
    ast.With: ("enter", "exit"),
    ast.Call: ("call",),
}
BY_LIBRARIES = (
    *ITERATION,
    *words("abs add bool eq float format hash index int len lt radd repr reversed round str"),
)
BY_CONTEXT = {ast.Load: "getitem", ast.Store: "setitem", ast.Del: "delitem"}


def numbers(variables: Any) -> list[int]:
    return sorted({variable.number for variable in variables})


class Facts:
    def __init__(self, program: Program, unit: Unit) -> None:
        self.program = program
        self.unit = unit
        self.module = unit.module
        self.reads: dict[Variable, int] = {}
        self.writes: dict[int, int] = {}
        self.members: set[str] = set()
        self.api_calls: dict[str, list[ast.Call]] = {"secret": [], "declassify": [], "trusted": []}
        self.marked = 0
        self.trusts: list[tuple[Variable, int]] = []
        self.flows = Flows(program, unit)
        self.defines = [v for v in unit.module.variables.values() if unit in v.definers]
        self._owners = {node.value for node in unit.nodes if isinstance(node, ast.Attribute)}
        self._find_api()
        for node in unit.nodes:
            self._note_variable(node)
            self._note_members(node)
            if isinstance(node, ast.Name | ast.Attribute) and node not in self._owners:
                unit.standard.add(program.dotted(self.module, node))
        for name, node in unit.bound:
            variable = unit.module.variables.get(name)
            if variable and not (variable in self.defines and self._is_top(node)):
                self.writes.setdefault(variable.number, getattr(node, "lineno", unit.line))
        for changed, line in self.flows.changes:
            if changed.startswith("v"):
                self.writes.setdefault(int(changed[1:]), line)
        unit.reads = set(self.reads)
        unit.unsupported = refusals(program, unit)

    def _is_top(self, node: ast.AST) -> bool:
        return self.module.scopes.around[node].is_module

    def _variables(self, nodes: Any) -> list[Variable]:
        meanings = (self.program.meaning(self.module, node) for node in nodes)
        return [meaning for meaning in meanings if isinstance(meaning, Variable)]

    def _find_api(self) -> None:
        allowed: set[ast.AST] = set()
        for node in self.unit.nodes:
            for decorator in getattr(node, "decorator_list", ()):
                if self.program.api(self.module, decorator) == "trusted":
                    self.marked = self.marked or decorator.lineno
                    allowed.add(decorator)
            if not isinstance(node, ast.Call | ast.Name | ast.Attribute):
                continue
            name = self.program.api(self.module, node)
            if isinstance(node, ast.Call):
                if name and [type(a) is ast.Starred for a in node.args] == [False]:
                    self.api_calls[name].append(node)
                    allowed.add(node.func)
            elif isinstance(node.ctx, ast.Load) and node not in allowed:
                is_module = self.program.dotted(self.module, node) == "cleave"
                if name or (is_module and node not in self._owners):
                    self.program.error(
                        self.module.source.path,
                        node.lineno,
                        f"{name or 'cleave'} is used in a way that the build cannot follow",
                        "Call secret, declassify and trusted by name, with one argument.",
                    )
        for call in self.api_calls["trusted"]:
            self.trusts += ((variable, call.lineno) for variable in self._variables(call.args))
            self.marked = self.marked or call.lineno

    def _note_variable(self, node: ast.AST) -> None:
        if not isinstance(node, ast.Name | ast.Attribute):
            return
        meaning = self.program.meaning(self.module, node)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and meaning is None:
            # A class's body reads the module's variable until it has bound its own.
            is_classes = self.module.scopes.around[node].owner(node.id).is_class
            meaning = self.program.lookup(self.module, node.id) if is_classes else None
        if isinstance(meaning, Variable) and isinstance(node, ast.Attribute):
            meaning.is_assigned_from_afar |= not isinstance(node.ctx, ast.Load)
        found: Any = [meaning]
        if isinstance(meaning, Module):
            found = () if node in self._owners else meaning.variables.values()
        for variable in found:
            if variable and (variable.standard or node not in self.module.scopes.annotations):
                self.reads.setdefault(variable, node.lineno)

    def _note_members(self, node: Any) -> None:
        implied = IMPLIED.get(type(node), ())
        # Its own object is never the other side's. If `self.tries = 0` counted, the host could set
        # that field of every object inside.
        if isinstance(node, ast.Attribute) and not self.flows.is_self(node.value):
            name = self.module.scopes.around[node].mangled(node.attr)
            self.members.update([name] if type(node.ctx) is ast.Load else [name, "set:" + name])
            self.unit.assigned += [(name, node.value)] * (type(node.ctx) is not ast.Load)
        elif isinstance(node, ast.MatchClass):
            self.members.update(node.kwd_attrs)
        elif isinstance(node, ast.BinOp | ast.AugAssign):
            name = OPERATORS[type(node.op)][0]
            implied = (name, "r" + name, "i" + name, *(("str", "repr") if name == "mod" else ()))
        elif isinstance(node, ast.Subscript):
            implied = ("getitem", "hash", "eq", "index", BY_CONTEXT[type(node.ctx)])
        elif isinstance(node, ast.Call):
            dotted = self.program.dotted(self.module, node.func)
            implied += BY_LIBRARIES if dotted or isinstance(node.func, ast.Attribute) else ()
            if dotted.endswith(("attr", "attrgetter", "methodcaller")):
                names = [str(it.value) for it in node.args if isinstance(it, ast.Constant)]
                self.members.update(names, ("set:" + it for it in names if "setattr" in dotted))
                self.unit.assigned += ((it, None) for it in names if "setattr" in dotted)
        self.members.update(f"__{name}__" for name in implied)

    def _is_pure(self) -> bool:
        node = self.unit.node
        if isinstance(node, ast.Try):
            # An import with a fallback.
            parts = (*node.body, *(part for handler in node.handlers for part in handler.body))
            is_standard = not any(self.module.loads.get(part) for part in parts)
            simple = all(isinstance(part, Import | ast.Assign | ast.Pass) for part in parts)
            if not (is_standard and simple and isinstance(node.body[0], Import)):
                return False
        elif not isinstance(node, ast.Assign | ast.AnnAssign):
            return False
        return (
            self.unit.kind == "statement"
            and not self.writes
            and all(
                self._is_harmless(part)
                for part in self.unit.nodes
                if part not in self.module.scopes.annotations
            )
        )

    def _is_harmless(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Call):
            dotted = self.program.dotted(self.module, node.func)
            is_method = not dotted and getattr(node.func, "attr", "") in HARMLESS_METHODS
            return is_method or dotted in HARMLESS or dotted.startswith("math.")
        if isinstance(node, ast.Name | ast.Attribute):
            return not self.program.dotted(self.module, node).startswith(("sys.", "os."))
        return not isinstance(node, Function)

    def is_setting(self) -> bool:
        """Whether it is a statement such as `getcontext().prec = 6`, which each side must run."""
        node = self.unit.node
        if not isinstance(node, ast.Assign | ast.Expr) or self.defines or self.writes:
            return False
        calls = [it for it in self.unit.nodes if isinstance(it, ast.Call)]
        others = [it for it in calls if self.program.dotted(self.module, it.func) not in SETTINGS]
        return len(others) < len(calls) and all(map(self._is_harmless, others))

    def changes_own_class(self) -> bool:
        """Whether it is a class with variables that its methods change."""
        node = self.unit.node
        if not isinstance(node, ast.ClassDef):
            return False
        of_instances = {
            it.attr
            for it in self.unit.nodes
            if isinstance(it, ast.Attribute) and type(it.ctx) is ast.Store
            if getattr(it.value, "id", "") == "self"
        }
        is_record = bool(node.decorator_list or node.bases) and self._is_data(node)
        shared = {
            "this." + ast.unparse(it.targets[0] if isinstance(it, ast.Assign) else it.target)
            for it in node.body
            if isinstance(it, ast.Assign | ast.AnnAssign) and it.value
            if isinstance(it, ast.Assign) or not is_record or "ClassVar" in ast.dump(it.annotation)
        } - {"this." + name for name in of_instances}
        return any(variable.number in self.writes for variable in self.defines) or any(
            changed in shared for changed, _ in self.flows.changes
        )

    def _is_data(self, node: ast.ClassDef) -> bool:
        if not (node.bases or node.decorator_list) and all(map(self._is_harmless, self.unit.nodes)):
            return True  # it only groups constants, which the host must have no say in
        for part in (*node.decorator_list, *node.bases):
            dotted = self.program.dotted(self.module, getattr(part, "func", part))
            if dotted == "dataclasses.dataclass" or dotted.startswith(DATA_BASES):
                return True
            if dotted.endswith(("Error", "Exception", "Warning")):
                return True
        return False

    def _declared_secret(self) -> list[Variable]:
        assignments = (n for n in self.unit.nodes if isinstance(n, ast.Assign | ast.AnnAssign))
        return self._variables(
            target
            for node in assignments
            if node.value in self.api_calls["secret"]
            for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
        )

    def as_json(self) -> dict[str, Any]:
        unit, node, source = self.unit, self.unit.node, self.module.source
        bases = getattr(node, "bases", [])
        needed = (*getattr(node, "decorator_list", ()), *bases, *getattr(node, "keywords", ()))
        members = (getattr(part, "decorator_list", ()) for part in unit.nodes[1:])
        needed += tuple(it for each in members for it in each) if unit.kind == "class" else ()
        return {
            "file": self.module.number,
            "line": unit.line,
            "endLine": unit.end_line,
            "start": source.utf16(unit.start),
            "end": source.utf16(unit.end),
            "kind": unit.kind,
            "name": unit.name,
            "defines": numbers(self.defines),
            "marked": self.marked,
            "pure": self._is_pure(),
            "data": isinstance(node, ast.ClassDef) and self._is_data(node),
            "needs": numbers(
                variable
                for variable in self._variables(part for it in needed for part in ast.walk(it))
                if not variable.standard
            ),
            "bases": numbers(v for v in self._variables(bases) if not v.standard),
            "reads": sorted([variable.number, line] for variable, line in self.reads.items()),
            "writes": sorted(map(list, self.writes.items())),
            "members": sorted(self.members),
            "secrets": [call.lineno for call in self.api_calls["secret"]],
            "declassifies": [call.lineno for call in self.api_calls["declassify"]],
            "feeds": self.flows.feeds,
            "named": numbers(self._variables(call.args[0] for call in self.api_calls["secret"])),
            "declaredSecret": numbers(self._declared_secret()),
            "unsupported": unit.unsupported,
            "functions": self.flows.functions,
            "flows": self.flows.flows,
            "calls": self.flows.calls,
        }
