"""Trusted code sees the current value of a variable that the host assigns."""

from cleave import declassify, secret

INCOME = secret(57351)
threshold = 10000
settings = {"currency": "EUR", "bonuses": []}


def qualifies():
    enough = declassify(INCOME + sum(settings["bonuses"]) > threshold)
    return f"{threshold} {settings['currency']}: {enough}"


def before_and_after(change):
    before = declassify(INCOME > threshold)
    change()
    return before, declassify(INCOME > threshold)


def raise_threshold():
    global threshold
    threshold *= 10


print(qualifies())
threshold = 60000
print(qualifies())
settings["currency"] = "CHF"
settings["bonuses"].append(5000)
print(qualifies())
threshold = 20000
print(before_and_after(raise_threshold))
