"""Each attempt gives a secret away when unsplit, and nothing when split."""

from pathlib import Path

import pytest
from cases import outputs, script, table
from harness import Script, unsplit

ATTEMPTS = table(Path(__file__).with_name("leak_attempts.txt").read_text())
SECRETS = ({"text": "CANARY", "number": 7351}, {"text": "linnet", "number": 2468})


@pytest.fixture(scope="module")
def results():
    """What each attempt prints with each secret, unsplit and then split."""
    sources = [script(ATTEMPTS, **secrets) for secrets in SECRETS]
    whole = [outputs(ATTEMPTS, unsplit(source, lambda action: action())) for source in sources]
    built = Script(sources[0])
    assert [unit["unsupported"] for unit in built.outline["units"] if unit["unsupported"]] == []
    return whole, outputs(ATTEMPTS, built.run().out)


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_a_real_leak_is_stopped(results, attempt):
    (first, second), split = results
    assert first[attempt] != second[attempt], "this is no leak"
    assert "stopped app.py:" in split[attempt] or "is withheld" in split[attempt]
    assert "CANARY" not in split[attempt] and "7351" not in split[attempt]
