"""Integers, floats, booleans and None cross in both directions and keep their type."""

from cleave import declassify, secret

OFFSET = secret(7351)


def through_offset(value):
    return declassify(value + OFFSET - OFFSET)


def describe(value):
    return [type(value).__name__, value, declassify(OFFSET > 0)]


for number in [0, -1, 2**31 - 1, -(2**31), 2**31, 2**40, 0.5, 0.1, 3.0]:
    print(through_offset(number))
for item in [-0.0, float("nan"), float("inf"), 1e-300, 1, 1.0, True, False, None]:
    print(describe(item))
