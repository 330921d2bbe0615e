"""The interpreter quotes the secret in an exception, whose text is then returned."""

import sys

from cleave import secret

KEY = secret("CANARY-engine")


def reveal():
    try:
        int(KEY)
    except ValueError as error:
        return str(error)  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
print(COMMANDS[command]())
