"""`str.format`, done field by field with the tracker's own operations."""

from __future__ import annotations

from _string import formatter_field_name_split, formatter_parser  # type: ignore[import-not-found]

from .attributes import attribute, check_name
from .calls import Arguments
from .operators import CONVERSIONS, element, formatted
from .state import state
from .window import judge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Template:
    def __init__(self, given: Arguments, mapping: Any, mapping_label: bool) -> None:
        self.given = given
        self.mapping = mapping
        self.mapping_label = mapping_label
        self.position = 0
        self.is_automatic: bool | None = None
        self.secret = False

    def fill(self, template: str, label: bool) -> str:
        self.secret = label
        try:
            text = self._fill(template, label, 2)
        except Exception as error:
            judge(error, self.secret)
            raise
        state.out = self.secret
        return text

    def _fill(self, template: str, label: bool, depth: int) -> str:
        if depth < 1 and "{" in template:
            raise ValueError("Max string recursion exceeded")
        parts = []
        for text, field, spec, conversion in formatter_parser(template):
            parts.append(text)
            if field is not None:
                if conversion and conversion not in CONVERSIONS:
                    raise ValueError(f"Unknown conversion specifier {conversion}")
                value = self._field(field, label)
                self.secret = self.secret or state.out
                spec = self._fill(spec, label, depth - 1)
                parts.append(formatted(value, self.secret, conversion or "", spec, self.secret))
                self.secret = self.secret or state.out
        return "".join(parts)

    def _field(self, field: str, label: bool) -> Any:
        first, path = formatter_field_name_split(field)
        if isinstance(first, str) and first:
            secret = self.mapping_label or first in self.given.named
            value = element(self.mapping, secret, first, label)
        else:
            value = self._positional(first)
        for is_attribute, key in path:
            if is_attribute:
                check_name(key)
                value = attribute(value, state.out or label, key)
            else:
                value = element(value, state.out, key, label)
        return value

    def _positional(self, first: Any) -> Any:
        if self.is_automatic not in (None, first == ""):
            raise ValueError("cannot mix automatic and manual field numbering")
        self.is_automatic = first == ""
        at = self.position if self.is_automatic else first
        self.position += 1
        if at >= len(self.given.values):
            raise IndexError(f"Replacement index {at} out of range for positional args tuple")
        state.out = self.given.label(at)
        return self.given.values[at]
