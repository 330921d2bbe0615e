"""Tracking a function changes neither what it evaluates nor the order."""

from cleave import declassify, secret

DIGITS = secret("7351")


def exercise(command):
    steps = []

    def step(name, value):
        steps.append(name)
        return value

    total = 0
    for i in range(4):
        if i == 0:
            continue
        total += int(DIGITS[i])
    else:
        step("finished", None)
    table = {"a": 1}
    table[step("key", "a")] += step("value", 2)
    table[step("target", "b")] = step("source", 5)
    ordered = step("low", 1) < step("middle", 0) < step("skipped", 9)
    x, (y, *others) = 1, (2, 3, 4)
    while (x := x + y) < 10:
        x, y = y, x
    match command:
        case ["move", distance] if distance > 0:
            action = f"moved {distance:>4}"
        case {"stop": reason}:
            action = reason
        case _:
            action = None
    squares = {n: n * n for n in others if n % 2 == 0}
    return declassify(total % 2 == 0), steps, table, ordered, x, action, squares


print(exercise(["move", 3]))
print(exercise({"stop": "tired"})[5], exercise(["move", -1])[5])
