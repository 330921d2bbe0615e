"""The text of a unit that runs as it was written, with its lines where they were."""

import ast

from .model import Unit, Variable
from .source import Span
from .view import View


def untracked_text(view: View, unit: Unit) -> str:
    """Only comments, imports and the other side's variables are changed. It starts at its line."""
    module, source = unit.module, unit.module.source
    if unit.made_up:
        return _unparsed(view, unit, unit.node)
    edits = [(span, "") for span in module.comments if unit.start <= span[0] < unit.end]
    covered: set[ast.AST] = set()
    for node in unit.nodes:
        if node not in covered and node not in module.scopes.annotations:
            if (text := _replacement(view, unit, node)) is not None:
                covered.update(ast.walk(node))
                edits.append((source.span(node), text))
    parts: list[str] = []
    at = unit.start
    for (start, end), text in sorted(edits):
        if start >= at:
            parts += (source.text[at:start], text, " \\\n" * _breaks(unit, (start, end)))
            at = end
    parts.append(source.text[at : unit.end])
    return "".join(parts).replace("\r\n", "\n").replace("\r", "\n")


def _breaks(unit: Unit, span: Span) -> int:
    return unit.module.source.line_at(span[1]) - unit.module.source.line_at(span[0])


def _fetched(view: View, unit: Unit, node: ast.AST) -> Variable | None:
    meaning = view.program.meaning(unit.module, node)
    is_read = isinstance(getattr(node, "ctx", None), ast.Load)
    return (
        meaning if is_read and isinstance(meaning, Variable) and view.is_fetched(meaning) else None
    )


def _replacement(view: View, unit: Unit, node: ast.AST) -> str | None:
    if unit.module.loads.get(node):
        return "; ".join(view.link(unit.module, node))
    if variable := _fetched(view, unit, node):
        return view.fetch(variable)
    if isinstance(node, ast.JoinedStr) and any(_fetched(view, unit, n) for n in ast.walk(node)):
        return _unparsed(view, unit, node)  # the positions within an f-string are not reliable
    return None


def _unparsed(view: View, unit: Unit, root: ast.AST) -> str:
    def copy(node: object) -> object:
        if isinstance(node, list):
            return [copy(part) for part in node]
        if not isinstance(node, ast.AST):
            return node
        if variable := _fetched(view, unit, node):
            return ast.Name(view.fetch(variable), ast.Load())
        fields = {name: copy(value) for name, value in ast.iter_fields(node)}
        return ast.copy_location(type(node)(**fields), node)

    return ast.unparse(copy(root))  # type: ignore[arg-type]
