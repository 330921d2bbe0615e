"""Both sides use the same constants, and a value that is computed once is computed once."""

import re

from cleave import declassify, secret


def start_session():
    print("session started")
    return "s-1"


BANDS = (1000, 5000, 10000)
NAMES = {0: "low", 1: "modest", 2: "fair", 3: "high"}
CODE = re.compile(r"[a-z]+-\d+")
TOP = BANDS[2] * 2
SESSION = start_session()
SAVINGS = secret(7351)


def band(code):
    index = declassify(sum(SAVINGS > limit for limit in BANDS))
    return f"{SESSION} {NAMES[index]} of {TOP}" if CODE.fullmatch(code) else "bad code"


print(BANDS, NAMES[0], bool(CODE.fullmatch("a-1")), TOP, SESSION)
print(band("loan-7"), band("7"))
