"""The secret is written to an object of the standard library and read back."""

import io
import sys

from cleave import secret

KEY = secret("CANARY-library")


def reveal():
    page = io.StringIO()
    print(KEY, end="", file=page)
    return page.getvalue()  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
print(COMMANDS[command]())
