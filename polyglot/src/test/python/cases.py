"""Turns a table of one-line function bodies into a script."""

PRELUDE = """
import array, base64, bisect, collections, contextlib, copy, csv, dataclasses, datetime, decimal
import enum, fractions, functools, hashlib, heapq, hmac, io, itertools, json, logging, math
import operator, os, pprint, random, re, statistics, string, struct, sys, textwrap, types, warnings
from cleave import LeakError, declassify, secret, trusted

S = secret({text!r})
N = secret({number})
L = secret([{number}, 1, 2])
D = secret({{"key": {text!r}}})
G = None
SHARED = []

@trusted
class Box:
    kind = "box"
    def __init__(self, item=None, name="box"):
        self.item = item
        self.name = name
    def get(self):
        return self.item
    def put(self, item):
        self.item = item
    @property
    def content(self):
        return self.item
    @content.setter
    def content(self, item):
        self.item = item
    @staticmethod
    def same(item):
        return item
    @classmethod
    def of(cls, item):
        return cls(item)

@trusted
class Loud(Box):
    def __str__(self): return str(self.item)
    def __repr__(self): return f"Loud({{self.item!r}})"
    def __add__(self, other): return self.item + other
    def __radd__(self, other): return other + self.item
    def __iadd__(self, other): self.item = other; return self
    def __neg__(self): return -self.item
    def __eq__(self, other): return self.item == other
    def __lt__(self, other): return self.item < other.item
    def __hash__(self): return hash(self.item)
    def __len__(self): return self.item
    def __index__(self): return self.item
    def __call__(self, *more): return self.item
    def __getitem__(self, key): return self.item
    def __setitem__(self, key, item): self.item = item
    def __contains__(self, item): return item == self.item
    def __iter__(self): yield self.item
    def __enter__(self): return self.item
    def __exit__(self, *error): return False

@trusted
class Slots:
    __slots__ = ("item", "name")

@trusted
class Dynamic:
    def __init__(self, item): self.hidden = item
    def __getattr__(self, name): return self.hidden
    @functools.cached_property
    def cached(self): return self.hidden

@trusted
@dataclasses.dataclass
class Record:
    item: object = None
    name: str = "record"

@trusted
class Stack(list):
    def top(self): return self[-1]

@trusted
class Problem(Exception):
    def __init__(self, item):
        super().__init__("problem")
        self.item = item

Pair = collections.namedtuple("Pair", "item name")

@trusted
def same(item, *more, **named):
    return item

@trusted
def put(items, item):
    items.append(item)

@trusted
def attempt(action):
    try:
        return action()
    except Exception as error:
        return error

@trusted
def throw(error):
    raise error

def show(*items, **named):
    print("shown", items, named)

class Outside:
    def __getitem__(self, key): print("index", key)
    def __setitem__(self, key, item): print("set", key, item)
    def __add__(self, other): print("add", other)
    def __radd__(self, other): print("radd", other)
    def __eq__(self, other): print("eq", other)
    def __contains__(self, item): print("in", item)
    def __format__(self, spec): print("format", spec); return ""
    def __hash__(self): return 1
    def take(self, item): print("take", item)

def report(case):
    out, outside = [], Outside()
    try:
        result = case(out, outside)
        result = result() if callable(result) else result
        result = list(result) if hasattr(result, "__next__") else result
        print(repr(result), out, getattr(outside, "field", ""))
    except LeakError as error:
        print("stopped", error)
    except BaseException as error:
        print(type(error).__name__, error, vars(error).get("item"))
"""
SEPARATOR = "\f"


def table(text):
    return [line.strip() for line in text.strip().splitlines() if line.strip()[:1] not in "#"]


def script(cases, text="CANARY", number=7351):
    """In a case, ` | ` starts a new line and each `>` after it indents that line."""
    parts = [PRELUDE.format(text=text, number=number)]
    for at, case in enumerate(cases):
        parts.append(f"@trusted\ndef case{at}(out, outside):\n    global G")
        for line in case.split(" | "):
            code = line.lstrip(">")
            parts.append("    " * (1 + len(line) - len(code)) + code.strip())
        parts.append(f"isolated(lambda: report(case{at})); print({SEPARATOR!r})")
    return "\n".join(parts) + "\n"


def outputs(cases, out):
    each = out.split(SEPARATOR + "\n")[:-1]
    assert len(each) == len(cases), out[-500:]
    return dict(zip(cases, each, strict=True))
