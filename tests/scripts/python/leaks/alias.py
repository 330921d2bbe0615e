"""The secret is stored through one name and leaves through another."""

import sys

from cleave import secret

KEY = secret("CANARY-alias")


def reveal():
    box = {"items": []}
    same_items = box["items"]
    same_items += [KEY]
    return box  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
print(COMMANDS[command]())
