"""Output from both sides appears in the order in which it was written."""

import sys

import cleave
from cleave import declassify as reveal

LEVEL = cleave.secret(7351)


def announce(interrupt):
    print("inside", cleave.declassify(LEVEL > 100), {"nested": [1, 2]}, sep=" | ")
    sys.stdout.write("inside, ")
    interrupt()
    print("inside again", reveal(LEVEL < 0))


print("host", end=", ")
announce(lambda: print("host", end=", "))
print("host")
