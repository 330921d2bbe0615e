"""The secret is assigned to a field of an object of the host's."""

import sys

from cleave import secret

KEY = secret("CANARY-host-object")


class Mailbox:
    letter = "empty"


def reveal(mailbox):
    mailbox.letter = KEY  # stops here


COMMANDS = {"leak": reveal, "idle": lambda _: None}
command = "leak" if sys.argv[1:] == ["leak"] else "idle"


def deliver():
    mailbox = Mailbox()
    COMMANDS[command](mailbox)
    return mailbox.letter


print(deliver())
