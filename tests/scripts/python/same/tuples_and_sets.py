"""Tuples, sets and frozen sets keep their type."""

from cleave import declassify, secret

WATCHED = secret({"CANARY-1", "CANARY-2"})


def screen(visits, known):
    cleared = {name for name, _ in visits if declassify(name not in WATCHED)} & known
    return cleared, frozenset(day for _, day in visits), (type(known).__name__, visits[0], ())


names, days, rest = screen((("ada", 3), ("bob", 1), ("cy", 3)), frozenset({"ada", "cy"}))
print(type(names).__name__, sorted(names), type(days).__name__, sorted(days), rest)
print(screen([("dee", 2)], {"dee"}))
