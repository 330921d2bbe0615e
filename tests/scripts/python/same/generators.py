"""Generators are stepped across the boundary, one value at a time."""

from cleave import declassify, secret

SEED = secret(7351)


def dice(count):
    state = SEED
    for _ in range(count):
        state = state * 48271 % 2147483647
        yield declassify(state % 6 + 1)
    print("dice put away")


def bids():
    bid = 2000
    while True:
        print("bidding", bid)
        yield bid
        bid *= 2


def first_above(offers):
    for offer in offers:
        if declassify(offer > SEED):
            return offer


print(list(dice(5)))
rolls = dice(2)
print(next(rolls), next(rolls), next(rolls, "no more"))
print(first_above(bids()))
