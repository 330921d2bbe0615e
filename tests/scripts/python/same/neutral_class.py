"""A class that is only handed secrets works on both sides, and its instances cross as copies."""

from cleave import declassify, secret


class Point:
    def __init__(self, x, y):
        self.x = x
        self.y = y

    def distance_to(self, other):
        return abs(self.x - other.x) + abs(self.y - other.y)


BASE = secret((7351, 17351))


def is_near_base(point):
    return declassify(Point(BASE[0], BASE[1]).distance_to(point) < 1000)


def region_of_base():
    x, y = (value // 5000 for value in BASE)
    return Point(declassify(x), declassify(y))


print(Point(0, 0).distance_to(Point(3, 4)))
print(is_near_base(Point(7000, 17000)), is_near_base(Point(0, 0)))
print(isinstance(region_of_base(), Point), region_of_base().distance_to(Point(0, 0)))
