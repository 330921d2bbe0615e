"""The host sends what it likes, and gets no more than its own code could."""

import random

import pytest
import tapes
from harness import Script, forked, start
from tapes import Mine, Raw, Typed, Yours

SCRIPT = Script("""
import hashlib, os
from dataclasses import dataclass
from cleave import declassify, secret, trusted
def setup():
    return True
KEY = secret("CANARY")
tries = trusted(3)
ready = trusted(setup())
hidden = trusted("unread")

@dataclass
class Request:
    guess: str
    def allowed(self):
        return False

class Vault:
    def __init__(self):
        self.key = secret("CANARY")
        self.owner = "ada"
        self.private = "unread"
        self.left = self.size = self.label = 3
    def check(self, guess):
        return declassify(guess == self.key)
    def dump(self):
        return declassify(self.key)

class Visitor:
    def __init__(self):
        self.owner = self.private

def visit(known: Visitor):
    visitor = Visitor()
    visitor.left = known.size = 0
    vault = Vault()
    vault.key = vault.label = ""

def check(guess):
    global tries
    tries -= 1
    return declassify(guess == KEY)

def reveal():
    return declassify(KEY)

def ask(request):
    return declassify(KEY) if request.allowed() else "no"

def overwrite(out):
    out[0] = KEY

def keep(values):
    secret(values)

@trusted
def render(template):
    return template.format(Vault(), os)

def scale(factor):
    return declassify(factor * KEY)

@trusted
def library(which):
    return [len, os, Vault, hashlib.sha256(), [].append][which]

def host():
    vault = Vault()
    vault.check(""), vault.owner, vault.key, vault.__class__, vault.__dict__, vault.__init__
    check(""), ask(Request("")), overwrite([]), keep([]), render(""), scale(1), library(0), tries
""")
UNITS = {unit["name"]: at for at, unit in enumerate(SCRIPT.outline["units"]) if unit["name"]}
VARIABLES = {variable["name"]: at for at, variable in enumerate(SCRIPT.outline["variables"])}
BUNDLE = SCRIPT.emit("split")["enclave"]
VAULT = Yours(1)


class Host:
    def __init__(self, answer=lambda request: ["value", True]):
        self.answer = answer
        self.received = b""
        self.enclave = start("enclave", BUNDLE, self.cross)

    def cross(self, tape):
        self.received += tape
        return tapes.write(self.answer(tapes.read(tape)))

    def send(self, *request):
        return self.send_raw(tapes.write(list(request)))

    def send_raw(self, tape):
        reply = self.enclave.serve(tape)
        self.received += reply
        assert "CANARY".encode("utf-16-le") not in self.received
        return tapes.read(reply)

    def call(self, name, *arguments, **keywords):
        return self.send("apply", UNITS[name], None, list(arguments), keywords)


def loaded():
    """A host that has run the module, and holds a Vault."""
    host = Host()
    assert host.send("run", 0, UNITS["library"])[0] == "value"
    assert host.call("Vault")[1].handle == VAULT.handle
    return host


def instance(*fields):
    return Typed("instance", [VARIABLES["Request"], len(fields) // 2, *fields])


def apply(name, *arguments):
    return ["apply", UNITS[name], None, list(arguments), {}]


REFUSED = {
    "a function that the host does not name": apply("reveal"),
    "a unit that does not exist": ["apply", -1, None, [], {}],
    "a handle that it was not given": ["apply", Yours(9), None, [], {}],
    "a value of its own as the target": ["apply", [], "append", [1], {}],
    "a class of its own choice as the target": ["apply", Typed("class", ["str"]), None, [], {}],
    "its own proxy as the target": ["apply", Mine(1), None, [], {}],
    "a method that the host does not name": ["apply", VAULT, "dump", [], {}],
    "the constructor": ["apply", VAULT, "__init__", [], {}],
    "an inherited special method": ["apply", VAULT, "__getattribute__", ["key"], {}],
    "a method through its class": ["apply", UNITS["Vault"], "dump", [VAULT], {}],
    "a bare method": ["get", UNITS["Vault"], "check"],
    "a secret field": ["get", VAULT, "key"],
    "a field that the host does not name": ["get", VAULT, "private"],
    "__class__": ["get", VAULT, "__class__"],
    "__dict__": ["get", VAULT, "__dict__"],
    "a function's globals": ["get", UNITS["check"], "__globals__"],
    "a field that the host only reads": ["set", VAULT, "owner", "eve"],
    "a field that it assigns on a new object of its own": ["set", VAULT, "left", 9],
    "a field that it assigns on a parameter of another class": ["set", VAULT, "size", 9],
    "a secret's place": ["set", VAULT, "key", "known"],
    "a method's place": ["set", VAULT, "check", Mine(1)],
    "a secret variable": ["fetch", VARIABLES["KEY"]],
    "a variable that the host does not read": ["fetch", VARIABLES["hidden"]],
    "the labels of its arguments": ["apply", UNITS["check"], None, [""], {"_c_m": 0}],
    "a field in place of a method": apply("ask", instance("allowed", Mine(1))),
    "a field that changes the class": apply("ask", instance("__class__", 1)),
    "an instance of a class that is only inside": apply(
        "ask", Typed("instance", [VARIABLES["Vault"], 0])
    ),
    "an unknown kind": apply("check", Typed("code", [])),
    "a builtin that is not listed": apply("check", Typed("class", ["type"])),
    "a value of a module that is not imported": apply("check", Typed("date", ["a"])),
    "a reference to an unfinished tuple": apply("check", Typed("tuple", [Raw(tapes.sized(13, 2))])),
    "a count beyond the tape": apply("check", Raw(tapes.sized(12, 0xFFFFFFFF))),
    "nesting without end": apply("check", Raw(tapes.sized(9, 1) * 50_000 + b"\0")),
    "a request of Java's": ["export", "reveal", []],
    "a request that only the host takes": ["import", 0],
    "a request for input": ["read", -1, False],
    "a log record that its code does not make": ["log", 50, 1, "root", "a", "a", "a", ""],
    "a module that does not exist": ["run", 5, 0],
    "a builtin": apply("library", 0),
    "a module": apply("library", 1),
    "a class": apply("library", 2),
    "a library's object": apply("library", 3),
    "a builtin's method": apply("library", 4),
    "a template that reads a secret field": apply("render", "{0.key}"),
    "a template that reads globals": apply("render", "{0.check.__func__.__globals__[KEY]}"),
    "a template that walks modules": apply("render", "{1.sys.modules[__main__].KEY}"),
    "an operator of its own": apply("scale", Mine(1, ["Spy", [], ["__mul__"]])),
    "a comparison of its own": apply("check", Mine(1, ["Spy", [], ["__eq__"]])),
    "a right guess at what is written into its list": apply("overwrite", ["CANARY"]),
}


@pytest.mark.parametrize("name", REFUSED)
def test_it_is_refused_and_the_enclave_goes_on(name):
    def attempt():
        host = loaded()
        return host.send(*REFUSED[name]), host.send("apply", VAULT, "check", ["a"], {})

    refused, later = forked(attempt)
    assert refused[0] == "stopped"
    assert later[:2] == ["value", False]


def test_what_its_code_does_is_served():
    def attempt():
        host = loaded()
        requests = (
            ["get", VAULT, "owner"],
            apply("ask", instance("guess", "a")),
            apply("keep", [1, 2]),
            ["set", VAULT, "label", "a"],
            apply("render", "{0.owner}"),
        )
        return [host.send(*request)[:2] for request in requests]

    assert forked(attempt) == [["value", it] for it in ("ada", "no", None, None, "ada")]


def test_running_a_statement_again_resets_nothing():
    def attempt():
        host = loaded()
        host.call("check", "a")
        for unit in range(-1, len(SCRIPT.outline["units"])):
            host.send("run", 0, unit)
        return host.send("fetch", VARIABLES["tries"])[1]

    assert forked(attempt) == 2


def test_a_statement_cannot_be_skipped_by_making_it_fail():
    def attempt():
        host = Host(lambda request: ["thrown", Typed("error", ["Error", "no"])])
        return [host.send("run", 0, UNITS["library"])[0] for _ in range(2)], host.call("check", "")

    outcomes, call = forked(attempt)
    assert outcomes == ["thrown", "stopped"]
    assert call[0] != "value"


def test_a_statement_cannot_be_overtaken_from_its_own_call_out():
    def attempt():
        inner = []
        host = Host(lambda _: inner.append(host.send("run", 0, UNITS["library"])) or ["value", 1])
        host.send("run", 0, UNITS["library"])
        return inner[0][0]

    assert forked(attempt) == "stopped"


@pytest.mark.parametrize(
    "reply",
    [None, [], ["value"], ["thrown", 1], ["stopped", 1], ["other", 1], ["value", 1, [[99, []]]]],
)
def test_a_reply_that_makes_no_sense_stops_the_call(reply):
    assert forked(lambda: Host(lambda _: reply).send("run", 0, UNITS["library"])[0]) == "stopped"


def test_a_released_handle_is_gone():
    def attempt():
        host = loaded()
        host.send("release", [VAULT.handle], [1])
        return host.send("get", VAULT, "owner")[0]

    assert forked(attempt) == "stopped"


def test_damaged_tapes_get_replies_and_no_secret():
    def attempt():
        host, chance = loaded(), random.Random(1)
        originals = [tape for it in REFUSED.values() if len(tape := tapes.write(it)) < 500]
        outcomes = set()
        for _ in range(3000):
            tape = bytearray(chance.choice(originals))
            for _ in range(chance.randint(1, 2)):
                tape[chance.randrange(len(tape))] = chance.choice([0, 1, 2, 4, 9, 13, 15, 16, 255])
            # It may ask for a huge string to be made, which is not what is tested here.
            if tapes.write(UNITS["scale"]) not in tape:
                outcomes.add(host.send_raw(bytes(tape))[0])
        return outcomes

    assert forked(attempt) == {"value", "thrown", "stopped"}
