"""bytes stay bytes, and a bytearray stays a bytearray."""

from cleave import declassify, secret

PATTERN = secret(b"CANARY-pattern")


def count_shared(data):
    count = sum(1 if byte in PATTERN else 0 for byte in data)
    return declassify(count), data[::-1]


print(count_shared(b"a pattern"))
print(count_shared(bytes([0, 127, 128, 255])))
print(count_shared(bytearray(b"mutable")))
print(count_shared(b""))
