"""A sealed auction: top-level statements work on the secrets, and only the winner is told."""

import math

from cleave import declassify, secret

bidders = ["ada", "bob", "cy"]
bids = secret([17351, 73510, 27351])

best = 0
for i in range(1, len(bidders)):
    best = i if bids[i] > bids[best] else best
ordered = sorted(bids, reverse=True)
price = math.ceil(ordered[1] / 1000) * 1000

outcome = declassify({"winner": bidders[best], "price": price})
print(f"{outcome['winner']} pays {outcome['price']}")
print([name for name in bidders if name != outcome["winner"]])
