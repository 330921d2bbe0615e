"""A trusted function writes the secret to the standard output."""

import sys

from cleave import secret

KEY = secret("CANARY-raw")


def work(verbose):
    if verbose:
        sys.stdout.write(f"using {KEY}\n")  # stops here
    return "done"


print(work(sys.argv[1:] == ["leak"]))
