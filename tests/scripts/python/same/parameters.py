"""Defaults, keywords and unpacking work across the boundary."""

from cleave import declassify, secret

CEILING = secret(7351)
REFERENCE = secret("CANARY-default")


def is_long(text, reference=REFERENCE):
    return declassify(len(text) >= len(reference))


def fit_together(first, /, *others):
    return len(others), declassify(first + sum(others) < CEILING)


def fits_box(width, height=10, *, scale=1, **rest):
    return declassify(width * height * scale < CEILING), rest


print(is_long("abc"), is_long("abc", "ab"), is_long(reference="", text=""))
print(fit_together(1), fit_together(*[4000, 3000, 2000]))
print(fits_box(100, color="red"), fits_box(**{"width": 100, "height": 20}, scale=5))
