"""The fixed requests by which Java calls a script, in the enclave or unsplit."""

import pytest
import tapes
from harness import Script, forked, start
from tapes import Mine, Typed, Yours

SCRIPT = Script("""
from collections import Counter
from cleave import declassify, secret
PIN = secret(7351)

class Meter:
    def __init__(self): self.total = 0
    def add(self, amount): self.total += amount; return self.total
    def _reset(self): self.total = 0

def check(guess): return declassify(guess == PIN)
def reveal(): return PIN
def meter(): return Meter()
def adder(step): return lambda number: number + step
def twice(action, value): return action(action(value))
def shapes(items): return items, (1, 2), Counter("a"), 2**40
def fail(): raise KeyError("gone")
def ask(): return input()
def _private(): return 1

if __name__ == "__main__":
    raise SystemExit
""")


def replies(mode, *requests):
    def run():
        def java(tape):
            operation, target, (number,) = tapes.read(tape)
            assert (operation, target) == ("call", Yours(5))
            return tapes.write(["value", number * 2])

        (bundle,) = SCRIPT.emit(mode, {"mode": mode} if mode == "plain" else None).values()
        side = start("enclave" if mode == "enclosed" else mode, bundle, java)
        return [tapes.read(side.serve(tapes.write(request)))[:2] for request in requests]

    return forked(run)


@pytest.mark.parametrize("mode", ["enclosed", "plain"])
class TestEitherMode:
    def test_exports_take_and_give_values(self, mode):
        assert replies(mode, ["export", "check", [7351]], ["export", "shapes", [{"a": [1.5]}]]) == [
            ["value", True],
            [
                "value",
                Typed(
                    "tuple", [{"a": [1.5]}, Typed("tuple", [1, 2]), Typed("map", ["a", 1]), 2**40]
                ),
            ],
        ]

    def test_callbacks_and_closures_cross(self, mode):
        requests = (
            ["export", "twice", [Mine(5), 3]],
            ["export", "adder", [1]],
            ["call", Yours(1), [2]],
        )
        assert replies(mode, *requests) == [["value", 12], ["value", Mine(1)], ["value", 3]]

    def test_only_public_methods_and_exports_are_served(self, mode):
        made, added, *refused = replies(
            mode,
            ["export", "meter", []],
            ["invoke", Yours(1), "add", [4]],
            ["invoke", Yours(1), "_reset", []],
            ["export", "_private", []],
            ["run", 0, 0],
        )
        assert (made[1].handle, added) == (1, ["value", 4])
        assert [reply[0] for reply in refused] == ["stopped"] * 3

    def test_a_released_object_is_gone(self, mode):
        requests = ["export", "meter", []], ["release", [1]], ["invoke", Yours(1), "add", [4]]
        assert replies(mode, *requests)[-1][0] == "stopped"

    def test_an_exception_starts_with_its_name_and_message(self, mode):
        ((outcome, error),) = replies(mode, ["export", "fail", []])
        assert (outcome, error.kind, error.parts[:2]) == ("thrown", "error", ["KeyError", "'gone'"])


def test_a_secret_result_is_stopped_with_its_line():
    ((outcome, message),) = replies("enclosed", ["export", "reveal", []])
    assert outcome == "stopped" and message.startswith("app.py:12: a secret would leave")


def test_there_is_no_standard_input_for_a_java_caller():
    (reply,) = replies("enclosed", ["export", "ask", []])
    assert reply[0] == "stopped" and "no standard input" in reply[1]
