"""A function returns the secret."""

import sys

from cleave import secret

KEY = secret("CANARY-result")


def reveal():
    return KEY  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
print(COMMANDS[command]())
