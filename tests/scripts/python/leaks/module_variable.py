"""The secret is left in a module variable that the host reads."""

import sys

from cleave import secret, trusted

KEY = secret("CANARY-variable")
last_used = "nothing"


def key():
    return KEY


def name():
    return "main key"


SOURCES = {"key": key, "name": name}


@trusted
def use(source):
    global last_used
    last_used = SOURCES[source]()


use("key" if sys.argv[1:] == ["leak"] else "name")
print(last_used)  # stops here
