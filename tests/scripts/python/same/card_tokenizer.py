"""Swaps card numbers for tokens, and gives back no more than their last four digits."""

import hmac

from cleave import declassify, secret


class Tokenizer:
    def __init__(self):
        self.key = secret(b"CANARY-token-key")
        self.cards = {}
        self.issued = 0

    def tokenize(self, number):
        card = secret("".join(c for c in number if c.isdigit()))
        digest = hmac.new(self.key, card.encode(), "sha256").hexdigest()
        token = "tok_" + declassify(digest[:12])
        if declassify(token not in self.cards):
            self.cards[token] = card
            self.issued += 1
        return token

    def masked(self, token):
        card = self.cards.get(token)
        return declassify(None if card is None else card[-4:].rjust(len(card), "*"))


vault = Tokenizer()
issuer = "".join(["7", "3", "5", "1"])
for rest in [" 1111 2222 3333", "-1111-2222-3333", " 4444 5555 6666"]:
    issued_token = vault.tokenize(issuer + rest)
    print(issued_token, vault.masked(issued_token))
print(vault.issued, vault.masked("tok_unknown"))
