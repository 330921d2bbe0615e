"""A label at build time: terms that are joined by `or`, and evaluated only where one is needed."""

from typing import NamedTuple

Label = tuple[str, ...]
PUBLIC: Label = ()
SECRET: Label = ("True",)


class Value(NamedTuple):
    """A name or a constant, with its label. `kind` is its type, where the build can tell."""

    text: str
    label: Label = PUBLIC
    kind: str = ""
    tested: str = ""  # the stem of variables that hold the tests of its type, made before the loop
    is_marked: bool = False  # whether it is sure to have a mark, if it can have one


def is_lookup(term: str) -> bool:
    """Whether it reads the marks. They only grow, so it may safely be evaluated late."""
    return "$MARKS" in term


def join(*labels: Label) -> Label:
    terms = dict.fromkeys(term for label in labels for term in label)
    return SECRET if "True" in terms else tuple(sorted(terms, key=is_lookup))


def cheap(label: Label) -> Label:
    return tuple(term for term in label if not is_lookup(term))


def spelled(label: Label) -> str:
    return "False" if not label else label[0] if len(label) == 1 else f"({' or '.join(label)})"


def mask(labels: list[Label]) -> str:
    """An integer with a bit for each secret argument."""
    constant = sum(1 << at for at, label in enumerate(labels) if label == SECRET)
    bits = [
        f"({1 << at} if {spelled(label)} else 0)"
        for at, label in enumerate(labels)
        if label not in (PUBLIC, SECRET)
    ]
    return " | ".join([str(constant)] * (constant > 0 or not bits) + bits)


# On a number no operator can run code or look at marks. The tests read `__class__`, because
# `type(x)` goes through code that GraalPy shares among all calls of classes, and compiles badly.
TESTS = {
    "number": "(({0}).__class__ is $float or ({0}).__class__ is $int)",
    "int": "({0}).__class__ is $int",
    "list": "({0}).__class__ is $list",
}


def is_a(kind: str, value: Value) -> str:
    return f"{value.tested}_{kind}" if value.tested else TESTS[kind].format(value.text)


def are_numbers(*values: Value) -> str:
    """A test, which is empty if the answer is sure."""
    unsure = (value for value in values if value.kind not in ("int", "float"))
    return " and ".join(dict.fromkeys(is_a("number", value) for value in unsure))


def pair(value: Value) -> str:
    return f"{value.text}, {spelled(value.label)}"
