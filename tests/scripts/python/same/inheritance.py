"""A trusted class extends an ordinary one, and is extended in turn."""

from cleave import declassify, secret


class Tariff:
    def __init__(self, label):
        self.label = label

    def price_of(self, units):
        return units * 10

    def quote(self, units):
        return f"{self.label}: {self.price_of(units)}"


class NegotiatedTariff(Tariff):
    def __init__(self, label):
        super().__init__(label)
        self.factor = secret(0.7351)

    def price_of(self, units):
        return declassify(round(super().price_of(units) * self.factor))


class CappedTariff(NegotiatedTariff):
    def price_of(self, units):
        return min(super().price_of(units), 50)


for tariff in [Tariff("list"), NegotiatedTariff("deal"), CappedTariff("cap")]:
    print(tariff.quote(3), tariff.quote(12), isinstance(tariff, NegotiatedTariff))
