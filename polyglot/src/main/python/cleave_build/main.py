"""The front end's two requests, each with JSON in and one line of JSON out."""

import json
from typing import Any

from .emit import emit
from .outline import outline
from .program import Program


class FrontEnd:
    def __init__(self, natives: Any) -> None:
        self.natives = natives
        self.program: Program | None = None

    def outline(self, request: str) -> str:
        self.program = Program(self.natives, json.loads(request)["main"])
        return json.dumps(outline(self.program), separators=(",", ":"))

    def emit(self, request: str) -> str:
        if self.program is None or self.program.errors:
            raise ValueError("emit needs an outline without errors")
        bundles = emit(self.program, json.loads(request))
        return json.dumps({role: json.dumps(bundle) for role, bundle in bundles.items()})


def start(natives: Any) -> FrontEnd:
    return FrontEnd(natives)
