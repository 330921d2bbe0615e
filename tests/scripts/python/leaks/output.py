"""A top-level statement prints the secret."""

import sys

from cleave import secret

KEY = secret("CANARY-output")

if sys.argv[1:] == ["leak"]:
    print("the key is", KEY)  # stops here
