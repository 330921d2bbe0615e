"""Dictionaries keep their keys, of any hashable type, in order."""

from cleave import declassify, secret

POLICY = secret({"blocked": ["CANARY-corp"], "limits": {"daily": 7351}})


def review(order):
    allowed = order["to"]["name"] not in POLICY["blocked"]
    approved = allowed and order["amount"] <= POLICY["limits"]["daily"]
    return {**order, "approved": declassify(approved), "fields": list(order)}


print(review({"amount": 120, "to": {"name": "Acme", "tags": ["new"]}, "note": None}))
print(review({"to": {"name": "Acme"}, "amount": 9000, 2: "b", (1, 2): "pair", None: 0.5}))
print(review({"amount": 1, "to": {"name": ""}, "__class__": "just a key"}))
