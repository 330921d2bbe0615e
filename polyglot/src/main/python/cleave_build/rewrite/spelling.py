"""How operators and constants are written."""

import ast

# The name in the special method, and the symbol.
OPERATORS: dict[type, tuple[str, str]] = {
    ast.Add: ("add", "+"),
    ast.Sub: ("sub", "-"),
    ast.Mult: ("mul", "*"),
    ast.MatMult: ("matmul", "@"),
    ast.Div: ("truediv", "/"),
    ast.FloorDiv: ("floordiv", "//"),
    ast.Mod: ("mod", "%"),
    ast.Pow: ("pow", "**"),
    ast.LShift: ("lshift", "<<"),
    ast.RShift: ("rshift", ">>"),
    ast.BitAnd: ("and", "&"),
    ast.BitOr: ("or", "|"),
    ast.BitXor: ("xor", "^"),
    ast.Lt: ("lt", "<"),
    ast.LtE: ("le", "<="),
    ast.Gt: ("gt", ">"),
    ast.GtE: ("ge", ">="),
    ast.Eq: ("eq", "=="),
    ast.NotEq: ("ne", "!="),
    ast.USub: ("neg", "-"),
    ast.UAdd: ("pos", "+"),
    ast.Invert: ("invert", "~"),
}


def literal(value: object) -> str:
    """A constant in ASCII, with no `$`, which the templates keep for themselves."""
    if isinstance(value, str | bytes):
        return ascii(value).replace("$", "\\x24")
    if isinstance(value, int) and abs(value) >> 64:
        return hex(value)
    return "..." if value is ... else repr(value).replace("inf", "1e999")


def verbatim(node: ast.AST) -> str:
    return ast.unparse(node).replace("$", "\\x24")
