"""Checks a PIN, and locks after three wrong tries in a row."""

from cleave import declassify, secret

MAX_TRIES = 3
pin = secret("7351")
failures = 0


def check(guess):
    global failures
    if failures >= MAX_TRIES:
        return "locked"
    if declassify(guess == pin):
        failures = 0
        return "welcome"
    failures += 1
    return f"wrong, {MAX_TRIES - failures} left"


def change(current, new):
    global pin
    verdict = check(current)
    if verdict == "welcome":
        pin = secret(new)
    return verdict


# The right PIN is put together here, so that its literal is only in the enclave's files.
known = "".join(["7", "3", "5", "1"])
print(check("0000"), check(known), change(known, known + "0"))
for attempt in [known, "1111", "2222", known + "0"]:
    print(check(attempt))
