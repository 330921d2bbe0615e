"""A builtin hands the secret to a callback, which keeps it."""

import sys

from cleave import secret

WORDS = secret(["CANARY-builtin"])


def reveal():
    kept = []
    sorted(WORDS, key=lambda word: kept.append(word))
    return kept  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
print(COMMANDS[command]())
