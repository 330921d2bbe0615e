"""The secret comes out of a __str__ that the language calls by itself."""

import sys

from cleave import secret

KEY = secret("CANARY-conversion")


def reveal():
    class Label:
        def __str__(self):
            return KEY

    return f"label: {Label()}"  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
print(COMMANDS[command]())
