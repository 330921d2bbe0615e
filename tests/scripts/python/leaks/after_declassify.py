"""declassify releases its result, and leaves the original secret."""

import sys

from cleave import declassify, secret

KEYS = secret(["CANARY-original"])


def reveal():
    print(len(declassify(KEYS)))
    return KEYS  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
print(COMMANDS[command]())
