"""Functions with nested loops and no exit, which run without labels."""

from cleave import declassify, secret

WORD = secret("CANARY-kernels")
matrix = secret([[7351, 2], [3, 4]])


def multiply_by(other):
    global matrix
    product = [[0] * len(other[0]) for _ in matrix]
    for i, row in enumerate(matrix):
        for j in range(len(other[0])):
            for k in range(len(other)):
                product[i][j] += row[k] * other[k][j]
    matrix = product


def checksum(modulus):
    total = 0
    for row in matrix:
        for cell in row:
            total = (total * 31 + cell) % modulus
    return declassify(total)


def edit_distance(guess):
    last = list(range(len(guess) + 1))
    for i, letter in enumerate(WORD):
        row = [i + 1]
        for j, guessed in enumerate(guess):
            row.append(min(last[j + 1] + 1, row[j] + 1, last[j] + (letter != guessed)))
        last = row
    return declassify(last[-1])


step = [[1, 1], [1, 0]]
for _ in range(3):
    multiply_by(step)
    print(checksum(997))
print(step)
print(edit_distance("kennels"), edit_distance(""))
