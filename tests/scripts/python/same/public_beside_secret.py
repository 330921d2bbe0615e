"""What is public stays public next to a secret, and needs no declassify."""

from cleave import declassify, secret


class Session:
    def __init__(self):
        self.user = "ada"
        self.token = secret("CANARY-token")
        self.uses = 0

    def use(self):
        self.uses += 1
        return f"{self.user} {self.uses}"

    def overwritten(self):
        text = self.token
        long = declassify(len(text) > 8)
        text = "forgotten"
        return text, long

    def released_copy(self):
        copy = declassify([len(self.token), self.token.index("-")])
        copy.append("public")
        return copy


session = Session()
print(session.use(), session.use())
print(session.overwritten(), session.released_copy())
