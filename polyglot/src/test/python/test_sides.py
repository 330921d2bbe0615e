"""Whole programs, split and traced."""

import pytest
from harness import Script, unsplit

API = "from cleave import LeakError, declassify, secret, trusted\n"

SAME = {
    "values keep their types, sharing and cycles": """
import array, collections, datetime, decimal, fractions
@trusted
def echo(value): return [value, value]
loop = [1]; loop.append(loop)
for value in (None, 2**70, -2**31, -0.0, "\\ud800😀", b"a", bytearray(1), (1, [2.5]), {1}, 1j, loop,
              frozenset([1]), range(3), {(1,): [True, 1]}, [2**31], collections.deque([1], 2),
              collections.defaultdict(list, a=[]), collections.Counter("a"), array.array("h", [1]),
              decimal.Decimal("1.10"), fractions.Fraction(1, 3), datetime.timedelta(1), ...,
              datetime.datetime(2000, 1, 2, tzinfo=datetime.timezone.utc)):
    first, second = echo(value)
    print(ascii(first), first is second or not isinstance(first, list))
""",
    "arguments are copied back, also with an exception": """
@trusted
def change(items, table, row):
    items.sort(); table["row"] = row; row.append(items.pop())
    raise KeyError(len(items))
def main():
    items, table, row = [3, 1, 2], {}, []
    try: change(items, table, row)
    except KeyError as error: print(repr(error), items, table, table["row"] is row)
main()
""",
    "the host's callback changes the enclave's list": """
def fill(items): items.append(1)
@trusted
def inside():
    items = []
    fill(items)
    return items
print(inside())
""",
    "objects of either side work through their proxies": """
@trusted
class Vault:
    made = 0
    def __init__(self, name): self.name = name; self.key = secret(1); Vault.made += 1
    def __len__(self): return 2
    def __iter__(self): yield self.name
    def __enter__(self): return self
    def __exit__(self, kind, error, trace): print(kind.__name__, error); return True
    def __repr__(self): return f"Vault({self.name})"
    @classmethod
    def named(cls, name): return cls(name)
    @property
    def upper(self): return self.name.upper()
    def greet(self, guest): guest.visits += 1; return guest.hello(self), guest, self
class Guest:
    visits = 0
    def hello(self, vault): return "hello " + vault.name
def main():
    vault, guest = Vault.named("a"), Guest()
    vault.name = "b"
    text, same_guest, same_vault = vault.greet(guest)
    print(text, same_guest is guest, same_vault is vault, guest.visits, Vault.made)
    print(vault, len(vault), list(vault), vault.upper, isinstance(vault, Vault))
    print(hasattr(vault, "x"))
    with vault: raise ValueError("swallowed")
main()
""",
    "variables are read afresh after a crossing": """
count = trusted(0)
rate = int("1")
rate += 1
def raise_rate():
    global rate
    rate += 1
@trusted
def step():
    global count
    before = rate
    raise_rate()
    count += rate - before
step(); print(f"{count}"); step(); print(count, (
    count))
""",
    "exceptions keep their class and fields": """
class Declined(ValueError):
    def __init__(self, code): super().__init__(f"code {code}"); self.code = code
@trusted
def fail(): raise Declined(5)
@trusted
def catch(action):
    try: action()
    except LookupError as error: return repr(error)
try: fail()
except Declined as error: print(error, error.code, catch(lambda: [][0]))
""",
    "many references are released": """
@trusted
def adder(step): return lambda number: number + step
print(sum(adder(step)(1) for step in range(700)))
""",
    "a long chain of elif": "@trusted\ndef f(n):\n if n < 0: return -1\n"
    + "".join(f" elif n == {n}: return {n * 2}\n" for n in range(120))
    + " else: return 0\nprint(f(119), f(120))",
}


@pytest.mark.parametrize("name", SAME)
@pytest.mark.parametrize("mode", ["split", "trace", "plain"])
def test_it_prints_what_it_does_unsplit(name, mode):
    assert Script(API + SAME[name]).run(mode)[:3] == (0, unsplit(API + SAME[name]), "")


@pytest.mark.parametrize("mode", ["split", "trace", "plain"])
def test_modules_run_once_and_in_order(mode):
    files = {
        "app.py": "print('app')\nfrom shop import *\nimport shop.till as till, ring\n"
        "from shop.till import sold\n"
        "if __name__ == '__main__':\n    print(sell(), till.sell(), sold, till.sold, ring.go())",
        "shop/__init__.py": "from .till import sell\n__all__ = ['sell']",
        "shop/till.py": API + "from . import prices\nprint('till')\nsold = trusted(0)\n"
        "@trusted\ndef sell():\n global sold\n from late import ONE\n"
        " sold += ONE\n return prices.of()\n"
        "if __name__ == '__main__': print('never')",
        "shop/prices.py": API + "P = secret(5)\ndef of(): return declassify(P)",
        "late.py": "print('late')\nONE = 1",
        "ring.py": API + "import bell\n@trusted\ndef go(): return bell.go()\nN = trusted(3)",
        "bell.py": API + "import ring\n@trusted\ndef go(): return ring.N",
    }
    assert Script(files).run(mode)[:3] == (0, "app\ntill\nlate\n5 5 0 2 3\n", "")


def test_an_uncaught_leak_names_its_line_and_exits_1():
    run = Script(API + "def f():\n key = secret('CANARY')\n return key\nf()").run()
    assert run.status == 1 and run.err.startswith("LeakError: app.py:4: a secret would leave")


def test_a_librarys_message_is_withheld_and_the_hosts_lines_are_kept():
    run = Script(API + "def f():\n int(secret('CANARY'))\n\nif True:\n    f()").run()
    assert 'File "app.py", line 6' in run.err
    assert run.err.splitlines()[-1].startswith("ValueError: app.py:3: the message is withheld")


def test_exit_inside_ends_the_host():
    assert Script(API + "import sys\n@trusted\ndef f(): sys.exit(4)\nf()\nprint(1)").run()[:2] == (
        4,
        "",
    )


def test_a_change_to_a_fetched_copy_is_not_lost_silently():
    source = API + "ITEMS = list(map(int, '1'))\n@trusted\ndef f(): [ITEMS][0].append(2)\nf()"
    assert "ITEMS lives on the other side" in Script(source).run().err


def test_a_trace_warns_of_a_leak_and_records_who_met_a_secret():
    script = Script(
        API + "TABLE = {}\n"
        "def source(): return secret('CANARY')\n"
        "def double(x): return x * 2\n"
        "def fill(): TABLE[1] = double([source][0]())\n"
        "def idle(): return len([eval('1')])\n"
        "def show(): print(TABLE[1])\n"
        "fill(); idle(); show(); exit(3)"
    )
    run = script.run("trace")
    labels = {"holds": script.outline["variables"]}
    events = {
        (event, labels.get(event, script.outline["units"])[int(number)]["name"], int(line))
        for event, number, line in map(str.split, run.events.splitlines())
    }
    assert (run.status, run.out) == (3, "CANARYCANARY\n")
    assert run.err.startswith("warning: app.py:7: a secret would leave") and "CANARY" not in run.err
    assert events == {
        ("receives", "double", 4),
        ("touches", "fill", 5),
        ("touches", "show", 7),
        ("leaks", "show", 7),
        ("holds", "TABLE", 2),
    }


def test_rows_of_numbers_cross_with_their_aliases_and_are_copied_back():
    source = """
from cleave import trusted
@trusted
def change(rows):
    rows[1].append(7)
    return rows[1] is rows[-1], [len(row) for row in rows], rows[:2], rows[3:]
def main(shared):
    rows = [[1], shared, list(range(70000)), [0.5], [1.5, 2.0], [], [4], "x", [2**40], [5], shared]
    print(change(rows), shared)
main([2, -3])
"""
    assert Script(source).run()[:3] == (0, unsplit(source), "")
