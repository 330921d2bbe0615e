// The host reads a secret field of a trusted object.
const { secret } = require("cleave");

class Safe {
  constructor() {
    this.maker = "Acme";
    this.combination = secret("CANARY-field");
  }
}

const readers = { maker: (safe) => safe.maker, code: (safe) => safe.combination }; // stops here
console.log(readers[process.argv[2] === "leak" ? "code" : "maker"](new Safe()));
