from cleave import declassify

from . import costs
from .text import money

offers_made = 0


def is_profitable(price):
    return declassify(price > costs.UNIT_COST)


def offer_for(price):
    global offers_made
    offers_made += 1
    return money(price / 2 if declassify(price / 2 > costs.UNIT_COST) else price)


def banner():
    return "Half price where we can:"
