"""Only a trace finds that the functions in the table are given a secret."""

from cleave import declassify, secret

WAGES = secret([17351, 27351, 73510])


def largest(values):
    return max(values)


def spread(values):
    return max(values) - min(values)


STATISTICS = {"largest": largest, "spread": spread}


def in_thousands(name):
    return declassify(STATISTICS[name](WAGES) // 1000)


print(in_thousands("largest"), in_thousands("spread"), spread([1, 5]))
