"""What a callback raises can be caught in the enclave, or passes through it."""

from cleave import declassify, secret

QUOTA = secret(7351)


def within_quota(measure):
    try:
        return declassify(measure() <= QUOTA)
    except ArithmeticError as error:
        return f"handled inside: {error!r}"
    finally:
        print("measured")


def out_of_range():
    raise OverflowError("off the scale")


def broken():
    raise RuntimeError("bad reading")


print(within_quota(lambda: 12))
print(within_quota(out_of_range))
try:
    within_quota(broken)
except RuntimeError as error:
    print(repr(error))
