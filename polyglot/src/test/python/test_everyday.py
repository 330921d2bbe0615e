"""What ordinary programs rely on without thinking: input, logging, settings, paths, annotations."""

import io
import sys

import pytest
from harness import Script, unsplit

API = "from cleave import declassify, secret, trusted\n"
LOGS = """
import logging, sys
log = logging.getLogger("app.part")
{}
def configure():
    layout = "%(levelname)s %(name)s %(funcName)s:%(lineno)d %(message)s"
    logging.basicConfig(level=logging.INFO, stream=sys.stdout, format=layout, force=True)
@trusted
def inside(): log.debug("unseen"); log.info("%s%%", 1); logging.error("root")
def outside(): log.debug("unseen"); log.info("%s%%", 2)
configure(); inside(); outside()
"""

SAME = {
    "logging is configured on the host": LOGS.format(""),
    "logging is configured inside": LOGS.format("@trusted"),
    "a setting holds on both sides": """
from decimal import Decimal, getcontext
DIGITS = 4
getcontext().prec = DIGITS
@trusted
def third(): return Decimal(1) / 3
print(third(), Decimal(2) / 3)
""",
    "a path is a copy": """
from pathlib import Path
@trusted
def beside(path): return path.with_suffix(".key"), isinstance(path, Path)
print(beside(Path("a") / "b.txt"))
""",
    "the host's file is a context manager": """
import io
@trusted
def first(file):
    with file as opened: return next(opened)
file = io.StringIO("a\\nb")
print(first(file), file.closed)
""",
    "annotations are evaluated": """
import dataclasses
@trusted
class Vault: pass
@dataclasses.dataclass
class Row: size: int
def unused(vault: Vault) -> Vault: pass
print(dataclasses.fields(Row)[0].type("1"))
""",
}


@pytest.mark.parametrize("name", SAME)
def test_it_prints_what_it_does_unsplit(name):
    assert Script(API + SAME[name]).run()[:3] == (0, unsplit(API + SAME[name]), "")


def test_a_secret_is_not_logged_to_the_host():
    run = Script(API + LOGS.format("").replace('"%s%%", 1', '"%s", secret("CANARY")')).run()
    assert run.status == 1 and "through logging" in run.err and "CANARY" not in run.out + run.err


def test_the_host_reads_the_input_of_code_inside(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\n2\n3\n4\n"))
    source = """
import sys
def main():
    pin = secret(input("PIN: "))
    print(declassify(pin), outside(), list(sys.stdin), repr(sys.stdin.read()))
    input()
def outside(): return input()
try: main()
except EOFError: print("end")
"""
    assert Script(API + source).run()[:3] == (0, "PIN: 1 2 ['3\\n', '4\\n'] ''\nend\n", "")


def test_a_secret_is_no_prompt():
    run = Script(API + "def main(): input(secret('CANARY'))\nmain()").run()
    assert run.err.startswith("LeakError: app.py:2:") and "CANARY" not in run.out + run.err


def test_a_proxy_is_an_instance_of_the_bases_that_the_host_has():
    source = """
class Base: pass
@trusted
class Inside(Base): pass
it = Inside()
print(isinstance(it, Base), isinstance(it, (int, Base | None)), isinstance(it, int))
"""
    assert Script(API + source).run(both=["Base"]).out == "True True False\n"


@pytest.mark.parametrize("decorator", ["", "@trusted"])
def test_a_change_to_one_copy_of_a_constant_is_not_lost_silently(decorator):
    source = f"""
ROWS = {{"a": []}}
def outside(): return len(ROWS["a"])
@trusted
def inside(): return len(ROWS["a"])
{decorator}
def change(): [ROWS][0]["a"].append(1)
change(); print(inside(), outside())
"""
    run = Script(API + source).run()
    assert run.out == "" and "ROWS was taken for a constant" in run.err


def test_a_late_change_to_the_copy_of_a_field_is_not_lost_silently():
    source = """
@trusted
class Log:
    def __init__(self): self.lines = []
    def count(self): return len(self.lines)
log = Log(); lines = log.lines; log.count(); lines.append(1); print(log.count())
"""
    run = Script(API + source).run()
    assert run.out == "" and "the field lines lives on the other side" in run.err
