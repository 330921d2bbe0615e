"""The enclave calls the host's functions, and every kind of value goes out and comes back."""

from cleave import declassify, secret

SCORES = secret([17351, 27351, 37351])


def each_verdict(threshold, report):
    return [report(i, passed=declassify(SCORES[i] > threshold)) for i in range(3)]


def offer(visit):
    values = [1.5, 2**70, "é", b"\xff", [[1]], {"a": None}, (1, 2), {3}]
    return declassify(len(SCORES) > 0) and [visit(value) for value in values]


def run():
    count = 0

    def report(index, passed):
        nonlocal count
        count += passed
        return f"{index}:{passed}"

    print(each_verdict(20000, report), count)
    print(offer(lambda value: {"wrapped": value}))


run()
