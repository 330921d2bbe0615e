"""Module variables that trusted code assigns persist, and the host reads the public ones."""

from cleave import declassify, secret

total = secret(7351)
additions = 0
labels = []


def contribute(label, amount):
    global total, additions
    total += amount
    additions += 1
    labels.append(label)


def reached(goal):
    return declassify(total >= goal)


def summary():
    return f"{additions} additions: {', '.join(labels)}"


print(summary(), reached(8000))
contribute("ada", 400)
print(summary(), reached(8000))
contribute("bob", 400)
print(summary(), reached(8000), additions, labels)
