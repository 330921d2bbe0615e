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


def are_numbers(*values: Value) -> str:
    """A test that no operator on the values can run code or look at marks; empty if that is sure."""
    unsure = dict.fromkeys(value.text for value in values if value.kind not in ("int", "float"))
    return " and ".join(f"($type({it}) is $float or $type({it}) is $int)" for it in unsure)


def pair(value: Value) -> str:
    return f"{value.text}, {spelled(value.label)}"
