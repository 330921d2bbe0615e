"""Code that gives no secret away is not stopped, and prints what it does unsplit."""

from pathlib import Path

import pytest
from cases import outputs, script, table
from harness import Script, unsplit

LINES = table(Path(__file__).with_name("honest_lines.txt").read_text())


@pytest.fixture(scope="module")
def results():
    source = script(LINES)
    built = Script(source)
    runs = {mode: built.run(mode) for mode in ("split", "trace")}
    return outputs(LINES, unsplit(source)), {m: outputs(LINES, r.out) for m, r in runs.items()}


@pytest.mark.parametrize("line", LINES)
def test_it_prints_what_it_does_unsplit(results, line):
    expected, by_mode = results
    assert by_mode["split"][line] == expected[line]
    assert by_mode["trace"][line] == expected[line]
