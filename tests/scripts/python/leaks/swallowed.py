"""Catching the LeakError inside does not let the call succeed."""

import sys

from cleave import secret

KEY = secret("CANARY-swallowed")


def reveal():
    try:
        print(KEY)  # stops here
    except Exception:
        return "carried on"
    return "printed"


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
print(COMMANDS[command]())
