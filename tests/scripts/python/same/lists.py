"""Lists of integers, of floats, of anything, and of lists."""

from cleave import declassify, secret

LIMIT = secret(7351)


def below(values):
    return declassify([v for v in values if not isinstance(v, (int, float)) or v < LIMIT])


def rows_below(matrix):
    return [below(row) for row in matrix]


print(below([]), below([1, 9000, -3]), below([0.5, 1e9, -0.0, 2.0]))
print(below([1, 2.0]), below([1, True, 0, False]), below([1, -(2**40)]))
print(below([1, "two", None, b"4", [5], {"six": 6}, 9999]))
print(rows_below([[1, 8000], [], [2.5, 3]]))
print(len(below([i * i for i in range(5000)])))
