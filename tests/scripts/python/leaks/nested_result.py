"""The secret is deep inside a result that is otherwise public."""

import sys

from cleave import secret

KEY = secret("CANARY-nested")


def reveal():
    report = {"title": "keys", "pages": [{}]}
    report["pages"][0]["first"] = ({KEY},)
    return report  # stops here


COMMANDS = {"leak": reveal, "idle": lambda: "idle"}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"
print(COMMANDS[command]())
