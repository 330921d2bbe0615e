"""Rewrites a unit as a function that runs once, so that its temporaries are locals."""

from ..model import Unit
from ..view import View
from .definitions import Definitions


def rewrite(view: View, unit: Unit) -> tuple[str, list[int]]:
    """Returns the code, and for each of its lines the line of the source."""
    code = Definitions(view, unit)

    def body() -> None:
        code.emit("$e = False; $s = False")
        with code.judged(unit.node):
            code.run([unit.node])

    code.function("def $unit()", unit.module.scopes.module, body)
    code.emit("$unit()")
    return code.finish()
