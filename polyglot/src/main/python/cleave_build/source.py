"""A file's text, and where in it the nodes of its syntax tree and its comments are."""

import ast
import re
from bisect import bisect_left
from typing import Any

Span = tuple[int, int]

_CODING = re.compile(rb"[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)")
_STRING_OR_COMMENT = re.compile(
    r"""#[^\r\n]*|'''(?:[^\\]|\\[\s\S])*?'''|\"\"\"(?:[^\\]|\\[\s\S])*?\"\"\""""
    r"""|'(?:[^'\\]|\\[\s\S])*'|"(?:[^"\\]|\\[\s\S])*\""""
)
# CPython counts columns in bytes of UTF-8, and GraalPy in characters.
_COLUMNS_ARE_BYTES = ast.parse("'é'").body[0].end_col_offset == 4


def decode(data: bytes) -> str:
    """Raises ValueError or LookupError if the bytes are not in the encoding that they declare."""
    for line in data.splitlines()[:2]:
        if declared := _CODING.match(line):
            return data.decode(declared[1].decode())
    return data.decode("utf-8").removeprefix("\ufeff")


class Source:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self.starts = [0, *(found.end() for found in re.finditer(r"\r\n|\r|\n", text))]
        self.is_ascii = text.isascii()
        self.wide = [] if self.is_ascii else [at for at, c in enumerate(text) if c > "\uffff"]

    def parse(self) -> ast.Module:
        text = self.text.replace("\r\n", "\n").replace("\r", "\n")
        tree = ast.parse(text, self.path)
        # Some errors, such as a misplaced `return`, only the compiler finds.
        compile(text, self.path, "exec", dont_inherit=True)
        return tree

    def offset(self, line: int, column: int) -> int:
        start = self.starts[line - 1]
        if _COLUMNS_ARE_BYTES and not self.is_ascii:
            column = len(
                self.text[start : start + column].encode()[:column].decode(errors="ignore")
            )
        return start + column

    def span(self, node: Any) -> Span:
        start = self.offset(node.lineno, node.col_offset)
        if decorators := getattr(node, "decorator_list", None):
            start = self.text.rindex("@", 0, self.span(decorators[0])[0])
        return start, self.offset(node.end_lineno, node.end_col_offset)

    def line_at(self, offset: int) -> int:
        return bisect_left(self.starts, offset + 1)

    def utf16(self, offset: int) -> int:
        return offset + bisect_left(self.wide, offset)

    def comments(self, templates: list[Span]) -> list[Span]:
        """`templates` are the outermost f-strings, in which quotes may nest."""
        found: list[Span] = []
        at = 0
        for start, end in (*sorted(templates), (len(self.text), len(self.text))):
            matches = _STRING_OR_COMMENT.finditer(self.text, at, start)
            found += (match.span() for match in matches if match[0][0] == "#")
            at = end
        return found
