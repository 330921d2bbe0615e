"""Finds the constructs that the tracker cannot follow. They are errors only inside the enclave."""

import ast

from cleave_runtime.tracker import tables

from .model import Fault, Unit
from .program import Program

MOVE = "Move it to a function that has no secrets."
WRITING_FUNCTIONS = tables.words("""
    os.makedirs os.mkdir os.remove os.rename os.replace os.rmdir os.unlink shutil.copy
    shutil.copyfile shutil.move shutil.rmtree
""")
BY_NODE = {
    "AsyncFunctionDef": "an async function",
    "TryStar": "except*",
    "TypeAlias": "a type statement",
}


def refusals(program: Program, unit: Unit) -> list[Fault]:
    found: dict[tuple[int, str], Fault] = {}
    for node in unit.nodes if unit.kind != "link" else ():
        if node not in unit.module.scopes.annotations and (what := _refusal(program, unit, node)):
            line = getattr(node, "lineno", unit.line)
            found[line, what] = {"line": line, "what": what + " cannot be tracked", "fix": MOVE}
    return list(found.values())


def _refusal(program: Program, unit: Unit, node: ast.AST) -> str:
    if type(node).__name__ in BY_NODE:
        return BY_NODE[type(node).__name__]
    if getattr(node, "type_params", None):
        return "a list of type parameters"
    if isinstance(node, ast.FunctionDef) and node.name == "__del__":
        return "a finalizer (__del__)"
    if "__class__" in unit.module.scopes.inside.get(node, unit.module.scopes.module).bindings:
        return "a variable named __class__"
    if isinstance(node, ast.comprehension) and node.is_async:
        return "an async comprehension"
    if isinstance(node, ast.ExceptHandler) and node.type:
        if any(isinstance(part, ast.Call | ast.Subscript) for part in ast.walk(node.type)):
            return "a computed class in an except clause"
    if isinstance(node, ast.Call):
        return _call(program.dotted(unit.module, node.func), node)
    if isinstance(node, ast.Attribute) and node.attr in tables.REFUSED_ATTRIBUTES:
        return f"the attribute {node.attr}"
    if isinstance(node, ast.MatchClass) and tables.REFUSED_ATTRIBUTES & {*node.kwd_attrs}:
        return "a pattern of a function's or a frame's insides"
    if isinstance(node, ast.Name) and node.id in ("__builtins__", "__loader__", "__spec__"):
        return node.id
    if isinstance(node, ast.Name | ast.Attribute):
        return _library(program, unit, node)
    return ""


def _library(program: Program, unit: Unit, node: ast.Name | ast.Attribute) -> str:
    dotted = program.dotted(unit.module, node)
    module, _, member = dotted.partition(".")
    if module == "builtins" and isinstance(node, ast.Name) and node.id == member:
        return member if member in tables.REFUSED_BUILTINS else ""
    if module in tables.REFUSED_MODULES:
        return f"the module {module}" if isinstance(node, ast.Name) else ""
    if dotted in WRITING_FUNCTIONS:
        return "a change to a file"
    is_refused = tables.is_refused(module, member) or member in tables.REFUSED_ATTRIBUTES
    return dotted if is_refused else ""


def _call(dotted: str, node: ast.Call) -> str:
    if dotted == "builtins.vars" and not node.args:
        return "vars()"
    if dotted == "builtins.type" and len(node.args) == 3:
        return "a class that type(..) makes"
    if getattr(node.func, "attr", "") in ("write_text", "write_bytes"):
        return "writing a file"
    if dotted in ("builtins.open", "io.open"):
        modes = [*node.args[1:2], *(word.value for word in node.keywords if word.arg == "mode")]
        if any(set(str(getattr(mode, "value", ""))) & set("wax+") for mode in modes
               if isinstance(mode, ast.Constant)):  # fmt: skip
            return "writing a file"
    return ""
