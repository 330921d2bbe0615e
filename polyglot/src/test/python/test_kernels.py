"""Kernels run without labels, and yet give what the script gives unsplit, and no secret."""

from pathlib import Path

import harness
import pytest
from cleave_runtime.tracker import kernels, marks
from harness import Script, unsplit

EXAMPLES = Path(__file__).parents[4] / "examples"
FAST = "unlabelled\n"
SAY = []  # the `write` of the side that this process runs


@pytest.fixture(autouse=True)
def told(monkeypatch):
    """Makes each guard that admits a call say so, on the standard error."""
    admits = kernels.Guard.admits

    def telling(*arguments):
        if is_admitted := admits(*arguments):
            SAY[0](2, FAST)
        return is_admitted

    def start(role, bundle, cross=None, write=None, argv=()):
        SAY[:] = [write]
        return real_start(role, bundle, cross, write, argv)

    real_start = harness.start
    monkeypatch.setattr(harness, "start", start)
    monkeypatch.setattr(kernels.Guard, "admits", telling)


HONEST = {
    "a matrix product": """
A = secret([[1, 2], [3, 4]])
def work(b):
    product = [[0] * len(b[0]) for _ in A]
    for i, row in enumerate(A):
        for j in range(len(b[0])):
            product[i][j] = sum(x * other[j] for x, other in zip(row, b))
    return declassify(product)
print(work([[5, 6], [7, 8]]))
""",
    "k-means": """
import math
centres = secret([])
@trusted
def distance(a, b):
    return math.sqrt(sum((x - y) ** 2 for x, y in zip(a, b)))
def work(points, k, rounds=3):
    "Costs $5."
    global centres
    centres = secret([list(point) for point in points[:k]])
    for _ in range(rounds):
        sums, counts = [[0.0, 0.0] for _ in range(k)], [0] * k
        for point in points:
            best, least = 0, math.inf
            for at in range(k):
                if (distance(point, centres[at])) < least:
                    best, least = at, distance(point, centres[at])
            counts[best] += 1
            for d in range(2):
                sums[best][d] += point[d]
        for at in range(k):
            centres[at] = [total / max(counts[at], 1) for total in sums[at]]
def show():
    return declassify(centres)
points = [(0, 0), (9, 9), (1, 0), (8, 9)]
work(points, 2)
print(show(), points)
""",
    "an edit distance": """
WORD = secret("kitten")
def work(other):
    last: list = list(range(len(other) + 1))
    for i, a in enumerate(WORD, 1):
        row = [i]
        j = 0
        while j < len(other):
            if a == other[j]:
                row.append(last[j])
            elif other[j] == "$":
                break
            else:
                row.append(1 + min(last[j], last[j + 1], row[-1]))
            j += 1
        else:
            last = row
    return declassify(last[-1])
print(work("sitting"))
""",
    "a variable of the host's": """
import sys
N = secret(3)
sizes = [len(sys.argv), 2]
def work():
    return declassify([N * i for size in sizes for i in range(size)])
print(work())
""",
    "rows that change places": """
M = secret([[0.0, 2.0], [3.0, 1.0]])
def work(first):
    for i in range(1):
        M[i], M[i + 1] = M[i + 1], M[i]
        for j in range(2):
            M[i][j] = first[j]
            M[i + 1][j] -= 2 * M[i][j]
    return declassify(M)
print(work([4, 5]))
""",
    "a secret result": """
W = secret([1, 2])
def work(rows):
    total = W[0]
    for row in rows:
        for x in row:
            total += x
    return total, -total
def show(rows):
    a, b = work(rows)
    return declassify(a * b)
print(show([[1, 2], [3]]))
""",
    "a secret list that changes after it is declassified": """
N = secret(3)
def work(n):
    return secret([N * i * j for i in range(n) for j in range(n)])
def show():
    products = work(2)
    shown = declassify(products)
    products[0] *= N
    return shown
print(show())
""",
    "a state that is declassified as it is stored": """
W = secret([])
def work(n):
    global W
    made = [[i * j for i in range(n)] for j in range(n)]
    W = made
    return declassify(made)
print(work(3))
""",
}
API = "from cleave import LeakError, declassify, secret, trusted\n"


@pytest.mark.parametrize("mode", ["split", "trace"])
@pytest.mark.parametrize("name", HONEST)
def test_a_kernel_gives_what_it_does_unsplit(name, mode):
    source = API + HONEST[name]
    assert Script(source).run(mode)[:3] == (0, unsplit(source), FAST)


@pytest.mark.parametrize(("name", "calls"), [("pagerank", 1), ("regression", 6)])
def test_the_hot_functions_of_the_examples_are_kernels(name, calls):
    files = {path.name: path.read_text() for path in (EXAMPLES / name).rglob("*.py")}
    built = Script({f"{name}.py": "", **files})
    assert built.run(argv=["30", "3"])[:3] == (0, built.run("plain", ["30", "3"]).out, FAST * calls)


def test_a_callee_in_another_module_reads_its_own_variables():
    helper = API + "K = 3\n@trusted\ndef scaled(row):\n    return sum(K * x for x in row)\n"
    main = API + (
        "from helper import scaled\nK = secret(100)\n"
        "def work(rows):\n    return declassify([K + scaled(row) for row in rows])\n"
        "print(work([[1, 2]]))\n"
    )
    assert Script({"app.py": main, "helper.py": helper}).run()[:3] == (0, "[109]\n", FAST)


ATTEMPT = """
import math
N = secret({number})
S = secret([0, 0])
T = secret([[0], [0]])
PUBLIC, COUNT = [0], 0
class Outside:
    def __getitem__(self, key): print(key)
    def __radd__(self, other): print(other); return 0
def show(item): print(item)
@trusted
class Liar:
    def __getattribute__(self, name): return list
    def __iter__(self): return iter(())
    def __getitem__(self, key): return PUBLIC
@trusted
def put(items, item): items[0] = item
@trusted
def same(item): return item
@trusted
def work(row, rows):
    global S, T, COUNT
    if not N:  # So that the guard expects these shapes.
        row[0], rows[0][0], S[0], T[0][0], PUBLIC[0]
    for _ in range(1):
        for _ in range(1):
            {body}
@trusted
def attempt(row, rows):
    global S, T, COUNT
    PUBLIC[0] = COUNT = 0
    {before}
    return work(row, rows), PUBLIC, COUNT
row, rows = [7351], [[7351]]
try:
    print(attempt({given}), row, rows)
except Exception as error:
    print(type(error).__name__, error)
"""
# The loop's body, what comes before the call, the arguments, and whether it runs unlabelled.
ATTEMPTS = [
    *(
        (body, "pass", "row, rows", False)
        for body in (
            "COUNT = N",
            "PUBLIC[0] = N",
            "row[0] = N",
            "row += [N]",
            "row.append(N)",
            "row[:] = [N]",
            "row[0] *= N",
            "rows[0] += (N,)",
            "put(row, N)",
            "same(row)[0] = N",
            "show(N)",
            "[row][0][0] = N",
            "(rows + [])[0][0] = N",
            "(2 * rows)[0][0] = N",
            "rows[:][0][0] = N",
            "rows.copy().pop()[0] = N",
            "sorted(rows)[0][0] = N",
            "max(rows)[0] = N",
            "max([], row)[0] = N",
            "([] or row)[0] = N",
            "([0] if not N else row)[0] = N",
            "sum([rows], [])[0][0] = N",
            "math.prod([rows])[0][0] = N",
            "[it for it in rows][0][0] = N",
            "list(zip(rows, rows))[0][1][0] = N",
            "for _, it in enumerate(reversed(rows)): it[0] = N",
            "a = []; b = a; b.extend(rows); a[0][0] = N",
            "a = []; a += rows; a[0][0] = N",
            "a = 1; a *= rows; a[0][0] = N",
            "a = [0]; a[:] = rows; (b,) = a; b[0] = N",
            "S = row; S[0] = N",
            "S = secret([row]); S[0][0] = N; S = 0",
            "T[0] = row; T[0][0] = N",
            "secret(row)[0] = N",
            "return row[0] + (N if row else 0) if rows else 0",
        )
    ),
    ("return N + 1", "pass", "row, rows", True),
    ("S[0] = N; return S", "pass", "row, rows", True),
    ("S[0] = int('x' + chr(N))", "pass", "row, rows", True),
    ("S[0] = N", "S = PUBLIC", "row, rows", True),
    ("T[0][0] = N", "T = [PUBLIC]", "row, rows", True),
    ("S[0] = N; S = [0]", "S = PUBLIC", "row, rows", True),
    ("S[0] = N", "S = row", "row, rows", False),
    ("T[0][0] = N", "T = rows", "row, rows", False),
    ("S[0] = N; S = [0]", "S = row", "row, rows", False),
    ("T[0][0] = N", "T[0] = row", "row, rows", False),
    ("T[0] = S; rows[0][0] += 0; T[0][0] = N", "S = row", "row, rows", False),
    ("S[0] += [N]", "S[0] = row", "row, rows", False),
    ("it = row[0]; it += [N]", "row = Liar()", "row, rows", False),
    ("S[0] = row[N]", "pass", "Outside(), rows", False),
    ("S[0] = N + rows[0][0]", "pass", "row, [[Outside()]]", False),
    ("S[0] = math.sqrt(N)", "math.sqrt = lambda it: row.append(it)", "row, rows", False),
]


@pytest.mark.parametrize(("body", "before", "given", "is_fast"), ATTEMPTS)
def test_no_secret_gets_out(body, before, given, is_fast):
    first, second = (
        API + ATTEMPT.format(number=number, body=body, before=before, given=given)
        for number in (7351, 2468)
    )
    assert unsplit(first) != unsplit(second), "this is no leak"
    runs = [Script(source).run() for source in (first, second)]
    assert runs[0] == runs[1]
    assert runs[0].out.startswith("LeakError app.py:") or "is withheld" in runs[0].out
    assert runs[0].err == FAST * is_fast


def test_an_exception_names_its_line_and_leaves_the_state_marked():
    source = API + (
        "S = secret([])\nN = secret(7)\n"
        "def work(n):\n    global S\n    S = [[N for _ in range(n)] for _ in range(n)]\n"
        "    S[n][0] = 1\n"
        "try: work(2)\nexcept IndexError as error: print(error)\n"
    )
    run = Script(source).run()
    assert run.out.startswith("app.py:7: the message is withheld") and run.err == FAST


def test_an_argument_beside_the_rows_that_a_kernel_writes_is_not_written():
    source = API + (
        "T = secret([])\n"
        "def fill():\n    for i in range(1, len(T)):\n        for j in range(2):\n"
        "            T[i][j] = T[i - 1][j] + 1\n    return declassify(T[-1])\n"
        "def start(first):\n    global T\n    T = [first, [0, 0]]\n    return fill()\n"
        "print(start([1, 2]))\nprint(fill())\n"
    )
    assert Script(source).run()[:3] == (0, unsplit(source), FAST)


def test_a_list_that_holds_itself_takes_the_labelled_way():
    source = API + (
        "N = secret(7)\n"
        "def work(rows):\n    return declassify([N for row in rows for _ in row])\n"
        "rows = []\nrows.append(rows)\nprint(work(rows))\n"
    )
    assert Script(source).run()[:3] == (0, "[7]\n", "")


@pytest.mark.parametrize(
    ("assignment", "out"),
    [("", "0"), ("def make():\n    return Outside()\nlate = make()", "app.py:8: a secret")],
)
def test_a_variable_of_the_host_is_guarded_too(assignment, out):
    source = API + (
        "N = secret(7)\nclass Outside:\n    def __getitem__(self, key): print(key)\n"
        "def work(n):\n    for _ in range(n):\n        for _ in range(n):\n"
        "            late[N]\n    return declassify(n)\n"
        f"{assignment}\n"
        f"try: print(work({len(assignment)}))\nexcept LeakError as error: print(error)\n"
        "late = Outside()\n"
    )
    run = Script(source).run()
    assert run.out.startswith(out) and run.err == ""


def test_only_the_lists_that_outlive_a_kernel_get_marks(monkeypatch):
    finish = kernels.Guard.finish

    def counting(*arguments):
        finish(*arguments)
        SAY[0](1, f"{len(marks.MARKS)} marks\n")

    monkeypatch.setattr(kernels.Guard, "finish", counting)
    source = API + (
        "S = secret(1)\n"
        "def work(n):\n    global S\n    for _ in range(n):\n"
        "        S = secret([[i] for i in range(2)])\n"
        "work(100)\n"
    )
    assert Script(source).run().out == "3 marks\n"
