"""An object is made secret, and leaves through a name that it had before."""

import sys

from cleave import secret


def reveal():
    card = {"number": "CANARY-earlier"}
    wallet = [card]
    secret(card)
    return wallet[0]["number"]  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
print(COMMANDS[command]())
