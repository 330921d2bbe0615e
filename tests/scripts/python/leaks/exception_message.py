"""The secret is in the message of an exception."""

import sys

from cleave import secret

KEY = secret("CANARY-exception")


def reveal():
    raise ValueError(f"cannot parse {KEY}")  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
try:
    COMMANDS[command]()
except ValueError as error:
    print(error)
