"""Strings cross unchanged, even those that are not valid Unicode."""

from cleave import declassify, secret

PREFIX = secret("CANARY:")


def round_trip(text):
    return declassify(f"{PREFIX}{text}"[len(PREFIX) :])


for sample in ["", "plain", "naïve café", "漢字", "😀", "nul\0byte", "a\r\nb", "\ud800 alone"]:
    back = round_trip(sample)
    print(ascii(back), len(back), back == sample)
print(round_trip("café 😀"), len(round_trip("long " * 20000)))
