"""The secret is in a field of an exception."""

import sys

from cleave import secret

PIN = secret(7351)


def reveal():
    error = ValueError("wrong PIN")
    error.expected = PIN
    raise error  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
try:
    COMMANDS[command]()
except ValueError as error:
    print(error.expected)
