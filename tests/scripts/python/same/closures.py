"""A closure over a secret stays in the enclave. One that comes home is the original."""

from cleave import declassify, secret, trusted


def make_wallet():
    funds = secret(7351)
    payments = 0

    def spend(amount):
        nonlocal funds, payments
        enough = declassify(funds >= amount)
        if enough:
            funds -= amount
            payments += 1
        return enough

    return spend, lambda: payments


@trusted
def make_adder(a):
    return lambda b: lambda c: a + b + c


@trusted
def are_same(one, other):
    return one is other


@trusted
def hand_back(value):
    return value


def local():
    return "host"


first, first_count = make_wallet()
second, second_count = make_wallet()
print(first(5000), first(5000), second(5000), first(100))
print(first_count(), second_count(), make_adder(1)(2)(3))
print(are_same(first, first), are_same(first, second))
print(are_same(local, local), hand_back(local) is local)
