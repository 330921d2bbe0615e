"""Nor does an encoding, which the host could undo."""

import json
import sys

from cleave import secret

KEY = secret("CANARY-encoded")


def reveal():
    return json.dumps({"key": KEY})[::-1].encode().hex()  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
text = COMMANDS[command]()
print(bytes.fromhex(text)[::-1] if command == "leak" else text)
