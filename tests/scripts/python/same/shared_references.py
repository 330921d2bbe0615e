"""A copy keeps its shared parts and its cycles."""

from cleave import trusted


@trusted
def examine(pair, ring):
    return pair[0] is pair[1], ring[0][0] is ring


@trusted
def make_family():
    parent = {"name": "root", "children": []}
    child = {"name": "leaf", "parent": parent}
    parent["children"] += [child, child]
    return parent


def run():
    shared = {"n": 1}
    ring = [[]]
    ring[0].append(ring)
    print(examine((shared, shared), ring), examine([shared, {"n": 1}], [ring]))

    family = make_family()
    first, second = family["children"]
    print(first is second, first["parent"] is family, family)


run()
