"""The secret passes through loops that run without labels, and leaves in their result."""

import sys

from cleave import secret

PIN = secret(7351)


def weigh(rows):
    total = PIN
    for row in rows:
        for cell in row:
            total += cell
    return total


def reveal():
    report = {"weight": weigh([[1, -1], [2, -2]])}
    return report  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
print(COMMANDS[command]())
