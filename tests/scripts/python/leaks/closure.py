"""The host may hold a closure over the secret, but not get the secret from it."""

import sys

from cleave import secret


def reveal():
    key = secret("CANARY-closure")
    return lambda: key  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
made = COMMANDS[command]()
print(made() if callable(made) else made)
