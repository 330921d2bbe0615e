"""Calls nest in both directions, many levels deep."""

from cleave import declassify, secret

TARGET = secret(7351)


def probe(low, high, narrow):
    middle = (low + high) // 2
    if high - low <= 1000:
        return low, high
    return narrow(low, middle) if declassify(TARGET < middle) else narrow(middle, high)


def search(low, high):
    print("searching", low, high)
    return probe(low, high, search)


def is_even(n):
    return declassify(TARGET > 0) if n == 0 else is_odd(n - 1)


def is_odd(n):
    return False if n == 0 else is_even(n - 1)


print(search(0, 64000))
print(is_even(10), is_odd(10), is_odd(7))
