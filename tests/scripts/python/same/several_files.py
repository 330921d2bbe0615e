"""A program of several files, with trusted and untrusted functions in the same one."""

from .shop import Basket, pricing
from .shop.pricing import is_profitable as worth_it
from .shop.text import money

basket = Basket()
basket.put("lamp", 12000)
basket.put("desk", 9000)
print(pricing.banner(), money(basket.amount_due()))
print(pricing.offer_for(basket.amount_due()), worth_it(5000), worth_it(8000))
print(pricing.offers_made)
