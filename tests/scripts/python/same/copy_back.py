"""What a callee does to its arguments, the caller sees in its own objects."""

from cleave import declassify, secret

PIVOT = secret(7351)


def sort_by_side(values):
    values.sort(key=lambda value: declassify(value > PIVOT))


def annotate(report, flags, seen):
    for i, row in enumerate(report["rows"]):
        row["high"] = declassify(row["value"] > PIVOT)
        flags[i] = row["high"]
        seen.add(i)
    del report["draft"]


def count_high(fill):
    values = []
    fill(values)
    return declassify(sum(value > PIVOT for value in values))


def run():
    values = [20000, 100, 9000, 7000]
    sort_by_side(values)
    print(values)

    row = {"value": 9000}
    report = {"draft": True, "rows": [row, {"value": 5}]}
    flags, seen = bytearray(2), set()
    annotate(report, flags, seen)
    print(report, row, report["rows"][0] is row, flags, sorted(seen))

    print(count_high(lambda out: out.extend([1, 8000, 9000])))


run()
