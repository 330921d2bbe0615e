"""A generator yields the secret."""

import sys

from cleave import secret

WORDS = secret(["CANARY-first", "CANARY-second"])


def reveal():
    yield "words:"
    for word in WORDS:
        yield word + " "  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
print("".join(COMMANDS[command]()))
