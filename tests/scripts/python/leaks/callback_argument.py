"""The secret is handed to a function of the host's."""

import sys

from cleave import secret

KEY = secret("CANARY-callback")


def reveal(listener):
    listener(text="starting")
    listener(text=KEY)  # stops here


COMMANDS = {"leak": reveal, "idle": lambda _: None}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
COMMANDS[command](lambda text: print(text))
