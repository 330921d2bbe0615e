"""The host holds instances of a trusted class by reference."""

from cleave import declassify, secret


class Account:
    def __init__(self, owner):
        self.owner = owner
        self.deposits = 0
        self.__balance = secret(7351)

    @classmethod
    def open_for(cls, owner):
        return cls(owner.upper())

    def deposit(self, amount):
        self.__balance += amount
        self.deposits += 1
        return self

    def richer_than(self, other):
        return declassify(self.__balance > other.__balance)

    @property
    def is_premium(self):
        return declassify(self.__balance >= 10000)


ada = Account("ada")
bob = Account.open_for("bob")
print(ada.deposit(1000).deposit(amount=2000) is ada, isinstance(ada, Account))
print(ada.owner, ada.deposits, ada.is_premium)
print(bob.owner, bob.deposits, bob.is_premium)
print(ada.richer_than(bob), bob.richer_than(ada))
