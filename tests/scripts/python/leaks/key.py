"""The secret is a key of a dictionary."""

import sys

from cleave import secret

KEY = secret("CANARY-key")


def reveal():
    seen = {}
    keys = seen.keys()
    seen[KEY] = True
    return list(keys)  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
print(COMMANDS[command]())
