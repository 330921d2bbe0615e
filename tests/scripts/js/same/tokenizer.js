// Swaps card numbers for tokens, and gives back no more than their last four digits.
const { createHmac } = require("crypto");
const { secret, declassify } = require("cleave");

class Tokenizer {
  constructor() {
    this.key = secret("CANARY-token-key");
    this.cards = new Map();
    this.issued = 0;
  }

  tokenize(number) {
    const card = secret(number.replace(/\D/g, ""));
    const digest = createHmac("sha256", this.key).update(card).digest("hex");
    const token = `tok_${declassify(digest.slice(0, 12))}`;
    if (declassify(!this.cards.has(token))) {
      this.cards.set(token, card);
      this.issued++;
    }
    return token;
  }

  masked(token) {
    const card = this.cards.get(token);
    return declassify(card === undefined ? null : card.slice(-4).padStart(card.length, "*"));
  }
}

const vault = new Tokenizer();
const issuer = [7, 3, 5, 1].join("");
for (const rest of [" 1111 2222 3333", "-1111-2222-3333", " 4444 5555 6666"]) {
  const token = vault.tokenize(issuer + rest);
  console.log(token, vault.masked(token));
}
console.log(vault.issued, vault.masked("tok_unknown"));
