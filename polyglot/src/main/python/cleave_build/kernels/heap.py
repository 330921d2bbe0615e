"""Which lists and tuples each value of a kernel may be, whatever the order of its statements."""

import ast
from collections.abc import Hashable
from typing import NamedTuple

MOST_DEPTH = 4


class NoKernel(Exception):
    """The function keeps its labels."""


def demand(condition: object) -> None:
    if not condition:
        raise NoKernel


class Root(NamedTuple):
    """An input: a variable of a module, or with no module a parameter of the kernel."""

    module: int | None
    name: str
    is_secret: bool


class Old(NamedTuple):
    """What lay so many subscripts below an input when the kernel started."""

    root: Root
    depth: int


# A node of the syntax stands for all that it makes. Any value may also be an atom.
Objects = frozenset[Old | ast.AST]
ATOM: Objects = frozenset()
# Inputs may share lists, so what is stored in one old list may be read from any other.
ANY_OLD = "any old list"


class Heap:
    def __init__(self) -> None:
        self.cells: dict[Hashable, Objects] = {}  # of variables, results and contents
        # How deep the kernel looks into each input. The guard sees that only atoms lie below.
        self.ranks: dict[Root, int] = {}
        self.written: set[Old] = set()
        self.concealed = ATOM  # given to secret(..) or a secret variable, or returned as a secret
        self.has_grown = False

    def get(self, cell: Hashable) -> Objects:
        return self.cells.get(cell, ATOM)

    def add(self, cell: Hashable, objects: Objects) -> None:
        if not objects <= self.get(cell):
            self.cells[cell] = self.get(cell) | objects
            self.has_grown = True

    def input(self, root: Root) -> Objects:
        self.ranks.setdefault(root, 0)
        return frozenset([Old(root, 0)])

    def made(self, site: ast.AST, contents: Objects) -> Objects:
        self.add(site, contents)
        return frozenset([site])

    def lists(self, objects: Objects) -> Objects:
        """Leaves out those that the guard shows to be atoms."""
        return frozenset(
            it for it in objects if not isinstance(it, Old) or it.depth < self.ranks[it.root]
        )

    def elements(self, objects: Objects) -> Objects:
        found = ATOM
        for it in objects:
            if not isinstance(it, Old):
                found |= self.get(it)
                continue
            demand(it.depth < MOST_DEPTH)
            if self.ranks[it.root] <= it.depth:
                self.ranks[it.root], self.has_grown = it.depth + 1, True
            found |= self.lists(self.get(ANY_OLD)) | {Old(it.root, it.depth + 1)}
        return found

    def write(self, targets: Objects, stored: Objects) -> None:
        self.elements(targets)
        for it in targets:
            if isinstance(it, Old):
                # Its other aliases would see, with no label, what was written.
                demand(it.root.is_secret)
                self.written.add(it)
            self.add(ANY_OLD if isinstance(it, Old) else it, stored)

    def stores_lists(self) -> bool:
        return bool(self.lists(self.get(ANY_OLD)))

    def roots_that_need_marks(self) -> set[Root]:
        """Those with a list that is changed or made secret. Labelled code would mark it there."""
        reached, pending = ATOM, self.concealed | self.get(ANY_OLD)
        while pending := self.lists(pending) - reached:
            reached |= pending
            pending = self.elements(pending)
        roots = {it.root for it in reached | self.written if isinstance(it, Old)}
        demand(all(root.is_secret for root in roots))
        return roots
