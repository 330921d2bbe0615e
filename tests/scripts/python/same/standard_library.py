"""Secrets pass through common modules of the standard library."""

import heapq
from collections import Counter, defaultdict
from functools import reduce
from itertools import accumulate

from cleave import declassify, secret

VISITS = secret([("CANARY-flu", 17351), ("CANARY-cold", 7351), ("CANARY-flu", 27351)])


def survey():
    costs = defaultdict(list)
    for illness, cost in VISITS:
        costs[illness].append(cost)
    commonest = Counter(illness for illness, _ in VISITS).most_common(1)[0][1]
    dearest = heapq.nlargest(2, (cost for _, cost in VISITS))
    running = [total // 10000 for total in accumulate(dearest)]
    return declassify((len(costs), commonest, running))


def public_product(values):
    return declassify(len(VISITS)), reduce(lambda a, b: a * b, values), list(accumulate(values))


print(survey())
print(public_product([2, 3, 4]))
