"""Arithmetic does not make a secret public."""

import math
import sys

from cleave import secret

PIN = secret(7351)


def reveal():
    scaled = abs(-PIN)
    scaled *= 10
    return math.floor(scaled + 0.5)  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
print(COMMANDS[command]())
