"""The secret is written into an argument, which would be copied back."""

import sys

from cleave import secret

KEY = secret("CANARY-out")


def reveal(out):
    return out.append(KEY)  # stops here


COMMANDS = {"leak": reveal, "idle": lambda _: None}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"


def collect():
    out = []
    COMMANDS[command](out)
    return out


print(collect())
