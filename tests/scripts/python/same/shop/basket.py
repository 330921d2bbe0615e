class Basket:
    def __init__(self):
        self.prices = {}

    def put(self, item, price):
        self.prices[item] = price

    def amount_due(self):
        return sum(self.prices.values())
