"""The host reads a secret field of a trusted object."""

import sys

from cleave import secret


class Safe:
    def __init__(self):
        self.maker = "Acme"
        self.combination = secret("CANARY-field")


READERS = {"maker": lambda safe: safe.maker, "code": lambda safe: safe.combination}  # stops here
print(READERS["code" if sys.argv[1:] == ["leak"] else "maker"](Safe()))
