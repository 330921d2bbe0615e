"""Integers of either sign and any size cross."""

from cleave import declassify, secret

EXPONENT = secret(735100000000000000000000000019)
MODULUS = 2**127 - 1


def raised(base):
    return declassify(pow(base, EXPONENT, MODULUS))


def negated(value):
    return declassify(-value * (EXPONENT // EXPONENT))


print(raised(3), raised(2**100 + 7))
print([negated(n) for n in [0, 128, 2**31, -(2**31), 2**39, -(2**39) - 1, 2**63, -(2**64)]])
