"""Only a trace finds that a function gets a secret from one that it looks up."""

from cleave import declassify, secret


def password():
    return secret("CANARY-Password-1")


def greeting():
    return "hello"


SOURCES = {"password": password, "greeting": greeting}


def strength(name):
    text = SOURCES[name]()
    kinds = [str.islower, str.isupper, str.isdigit]
    return declassify(sum(any(kind(c) for c in text) for kind in kinds))


print(strength("greeting"), strength("password"))
