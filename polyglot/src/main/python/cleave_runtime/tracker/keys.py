"""Dictionaries with public keys, of which only some have secret values.

Such a dictionary has a mark, so all that does not ask here takes the whole of it for a secret.
Any other secret change to it gives it an ordinary mark, for good.
"""

from __future__ import annotations

from .marks import KEYS, MARKS, PARTLY, Opaque, mark, wrote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class Keys(Opaque):
    """Stands for a dictionary's keys, as a view's source. It is marked once they are secret."""

    __slots__ = ("of_secrets",)
    _takes_marks = True

    def __init__(self) -> None:
        self.of_secrets: set[object] = set()


def wrote_under(table: object, key: object) -> None:
    """Notes that a secret became the value of a public key."""
    if id(table) not in MARKS:
        mark(table, PARTLY)
        KEYS[id(table)] = Keys()
    if keys := KEYS.get(id(table)):
        keys.of_secrets.add(key)
    else:
        wrote(table)


def record(table: dict[Any, Any], labels: Iterable[tuple[object, bool]]) -> dict[Any, Any]:
    """Labels a display whose keys are constants."""
    for key, label in labels:
        if label:
            wrote_under(table, key)
    return table


def has_secret_keys(table: object) -> bool:
    return id(table) in MARKS and id(table) not in KEYS


def is_secret_under(table: object, key: object) -> bool:
    if id(table) not in MARKS:
        return False
    keys = KEYS.get(id(table))
    return keys is None or key in keys.of_secrets
