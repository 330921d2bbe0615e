"""Operators, context managers and decorators of the script's own work on secrets."""

from cleave import declassify, secret

PRICE = secret(7351)


class Money:
    def __init__(self, cents):
        self.cents = cents

    def __add__(self, other):
        return Money(self.cents + other.cents)

    def __lt__(self, other):
        return self.cents < other.cents


class Section:
    def __enter__(self):
        print("begin")
        return self

    def __exit__(self, *exception):
        print("end")


def announced(function):
    def wrapper(*arguments):
        print("calling with", arguments)
        return function(*arguments)

    return wrapper


@announced
def can_afford(budget):
    with Section():
        return declassify(Money(PRICE) + Money(500) < Money(budget))


print(can_afford(7000), can_afford(9000))
