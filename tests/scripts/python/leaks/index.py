"""A secret index picks public values, which then spell the secret."""

import sys

from cleave import secret

PIN = secret("7351")


def reveal():
    return "".join("0123456789"[int(digit)] for digit in PIN)  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
print(COMMANDS[command]())
