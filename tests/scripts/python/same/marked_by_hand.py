"""Each way to mark code as trusted, where it touches no secret."""

from cleave import trusted


@trusted
def factorial(n):
    return 1 if n < 2 else n * factorial(n - 1)


def shout(text):
    return f"{text.upper()}!"


trusted(shout)


@trusted
class Turnstile:
    def __init__(self):
        self.turns = 0

    def turn(self):
        self.turns += 1
        return self.turns


gate = Turnstile()
print(factorial(25), shout("inside"), gate.turn(), gate.turn())
print(list(map(factorial, [1, 2, 3])))
