// What the enclave throws reaches the host with its class, its message and its fields.
const { secret, declassify } = require("cleave");

const BALANCE = secret(7351);

class Declined extends Error {
  constructor(amount) {
    super(`cannot pay ${amount}`);
    this.name = "Declined";
    this.amount = amount;
  }
}

function pay(amount) {
  if (typeof amount !== "number") {
    throw new TypeError("the amount must be a number");
  }
  if (amount < 0) {
    throw Object.assign(new RangeError("the amount is negative"), { code: "E_NEGATIVE" });
  }
  if (amount === 0) {
    throw "nothing to pay";
  }
  if (declassify(amount > BALANCE)) {
    throw new Declined(amount);
  }
  return "paid";
}

for (const amount of [10, "ten", -1, 0, 9000, 20]) {
  try {
    console.log(pay(amount));
  } catch (error) {
    const kinds = [Error, TypeError, RangeError, Declined].map((kind) => error instanceof kind);
    console.log(String(error), error.code, error.amount, kinds);
  }
}
