"""A helper that is given secrets by one caller still gives public results to the others."""

from cleave import declassify, secret

READINGS = secret([7351, 17351, 73510])


def total(values):
    result = 0
    for value in values:
        result += value
    return result


def mean(values):
    return total(values) / len(values)


def compare_with(sample):
    theirs = mean(sample)
    return {"theirs": theirs, "lower": declassify(theirs < mean(READINGS))}


print(mean([1, 2, 6]), total([]))
print(compare_with([10, 20]), compare_with([90000]))
