"""What the enclave raises reaches the host with its class, its message and its fields."""

from cleave import declassify, secret

BALANCE = secret(7351)
FEES = {"card": 2}


class Declined(Exception):
    def __init__(self, amount):
        super().__init__(f"cannot pay {amount}")
        self.amount = amount


def pay(amount, method):
    if not isinstance(amount, int):
        raise TypeError("the amount must be a number")
    if amount < 0:
        raise ValueError("negative", amount)
    if declassify(amount + FEES[method] > BALANCE):
        raise Declined(amount)
    return "paid"


for payment in [(10, "card"), ("ten", "card"), (-1, "card"), (5, "gold"), (9000, "card")]:
    try:
        print(pay(*payment))
    except Declined as error:
        print("declined:", error, error.amount)
    except (TypeError, ValueError, LookupError) as error:
        print(type(error).__name__, error, error.args)
