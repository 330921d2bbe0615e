"""What the front end tells the planner, and what it puts in each side's bundle."""

import pytest
from harness import Script

API = "from cleave import declassify, secret, trusted\n"


def unit_named(script, name):
    return next(unit for unit in script.outline["units"] if unit["name"] == name)


def names(script, entries):
    numbers = (entry if isinstance(entry, int) else entry[0] for entry in entries)
    return {script.outline["variables"][number]["name"] for number in numbers}


@pytest.mark.parametrize(
    ("files", "place", "words"),
    [
        ("x = 1\ny = 'CANARY' 'b' (", ("app.py", 2), "syntax error"),
        ("\nreturn 1", ("app.py", 2), "syntax error"),
        ({"app.py": "import lib", "lib.py": "\n\ndef"}, ("lib.py", 3), "syntax error"),
        ("\nimport numpy", ("app.py", 2), "numpy is not available"),
        ("def f():\n import json.nothing", ("app.py", 2), "json.nothing is not available"),
        ("import tkinter", ("app.py", 1), "not available on GraalPy"),
        ("import ctypes", ("app.py", 1), "native extension"),
        ({"app.py": "import fast", "fast.cpython-312.so": ""}, ("app.py", 1), "native extension"),
        ({"app.py": "from lib import x", "lib.py": ""}, ("app.py", 1), "nothing named x"),
        ("from . import lib", ("app.py", 1), "relative import"),
        (API + "list(map(secret, []))", ("app.py", 2), "secret is used in a way"),
        ("import cleave\nprint(cleave)", ("app.py", 2), "cleave is used in a way"),
        ("_c_state = 1", ("app.py", 1), "Cleave's own"),
        (b"x = '\xff'", ("app.py", 1), "UTF-8"),
    ],
)
def test_an_error_names_its_file_and_line(files, place, words):
    (error,) = Script(files).outline["errors"]
    assert (error["file"], error["line"]) == place
    assert words in error["what"] and "CANARY" not in error["what"]


@pytest.mark.parametrize(
    "code",
    [
        "eval('1')", "run = exec", "globals()", "locals()", "vars()", "sys._getframe()",
        "sys.modules", "gc.get_objects()", "threading.Thread()", "f.__globals__", "frames()",
        "error.__traceback__.tb_frame", "open('a', 'w')", "async def g(): pass",
        "type('A', (), {})",
    ],
)  # fmt: skip
def test_reflection_is_unsupported(code):
    script = Script(
        f"import gc, sys, threading\nfrom inspect import stack as frames\ndef f():\n {code}"
    )
    assert [fault["line"] for fault in unit_named(script, "f")["unsupported"]] == [4]


def test_a_shadowed_builtin_is_no_reflection():
    assert unit_named(Script("def f(eval): return eval(1)"), "f")["unsupported"] == []


def test_an_import_resolves_to_the_original_variable():
    script = Script(
        {
            "app.py": "import pkg.keys as k\nfrom pkg import ALIAS\ndef f(): return k.KEY, ALIAS",
            "pkg/__init__.py": "from .keys import KEY as ALIAS",
            "pkg/keys.py": "import cleave as c\nKEY = c.secret(1)",
        }
    )
    ((variable, line),) = unit_named(script, "f")["reads"]
    assert script.outline["variables"][variable] == {"file": 2, "name": "KEY"}
    assert script.outline["units"][-1]["declaredSecret"] == [variable]


def test_a_change_through_an_alias_or_a_parameter_is_a_write():
    script = Script(
        "A = B = C = E = []\n"
        "def f(p, q):\n row = A[0]\n row.append(1)\n for it in B: it.x = 1\n C[:].sort()\n q[0] = E"
    )
    assert names(script, unit_named(script, "f")["writes"]) == {"A", "B"}
    assert unit_named(script, "f")["functions"][0]["changes"] == [1]


@pytest.mark.parametrize(
    ("code", "is_pure"),
    [
        ("A = re.compile('a'), [1 + 2]", True),
        ("try:\n import json\nexcept ImportError:\n json = None", True),
        ("A = time.time()", False),
        ("A = sys.argv", False),
        ("A = print()", False),
    ],
)
def test_only_a_harmless_statement_is_pure(code, is_pure):
    assert Script("import re, sys, time\n" + code).outline["units"][-1]["pure"] is is_pure


def test_hidden_spans_count_utf16_units_after_a_bom_and_crlf():
    text = API + "'''doc'''\r\nA = '😀#' + secret('é') # note\r\nB = f'{A}!'\r\n"
    (file,) = Script(b"\xef\xbb\xbf" + text.encode()).outline["files"]
    units = file["text"].encode("utf-16-le")
    assert [(units[2 * a : 2 * b].decode("utf-16-le"), kind) for a, b, kind in file["hidden"]] == [
        ("'''doc'''", "comment"),
        ("'😀#'", "literal"),
        ("'é'", "secret"),
        ("# note", "comment"),
        ("f'{A}!'", "literal"),
    ]


def test_a_coding_line_is_obeyed():
    assert Script(b"# coding: latin-1\nprint('\xe9')").run("plain").out == "é\n"


def test_the_host_gets_nothing_of_the_enclaves_units_and_no_comment():
    source = API + (
        '"""CANARY"""\nKEY = secret("CANARY"); x = 1\n'
        'def f(a="CANARY"):\n "CANARY"\n return declassify(KEY)\n'
        "def g():  # CANARY\n return f()\n"
    )
    bundles = Script(source).emit("split")
    assert "CANARY" not in bundles["host"] and "def g" not in bundles["enclave"]
    assert bundles == Script(source).emit("split")


def test_a_keyword_within_a_secret_is_hidden():
    (file,) = Script(API + "a = secret(dict(alice = 1)); b = dict(bob=2)").outline["files"]
    hidden = [file["text"][start:end] for start, end, kind in file["hidden"] if kind == "secret"]
    assert hidden == ["alice", "1"]


@pytest.mark.parametrize(
    ("body", "is_data"),
    [("TRIES = 3", True), ("TRIES = int(input())", False), ("def tries(self): pass", False)],
)
def test_a_class_of_constants_is_data(body, is_data):
    assert unit_named(Script(f"class Limits:\n {body}"), "Limits")["data"] is is_data


@pytest.mark.parametrize(
    ("method", "changes"),
    [
        ("def f(self): C.count += 1", True),
        ("def __init_subclass__(cls): cls.known.append(cls)", True),
        ("def f(self): self.count += 1", False),
    ],
)
def test_a_class_that_changes_its_variables_is_kept_to_one_side(method, changes):
    script = Script(f"class C:\n count = 0\n known = []\n {method}")
    assert ("the variables of C" in names(script, unit_named(script, "C")["writes"])) is changes


@pytest.mark.parametrize("seeding", ["random.seed(1)", ""])
def test_the_users_of_a_seeded_generator_are_kept_together(seeding):
    script = Script(
        f"import random\n{seeding}\ndef f(): random.random()\ndef g(): random.Random(1).random()"
    )
    assert len(unit_named(script, "f")["writes"]) == bool(seeding)
    assert unit_named(script, "g")["writes"] == []
