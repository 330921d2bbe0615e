// A closure over a secret stays in the enclave. One that comes home is the original.
const { secret, declassify, trusted } = require("cleave");

function makeWallet() {
  let funds = secret(7351);
  let payments = 0;
  return {
    spend(amount) {
      const enough = declassify(funds >= amount);
      if (enough) {
        funds -= amount;
        payments++;
      }
      return enough;
    },
    paymentCount: () => payments,
  };
}

const makeAdder = trusted((a) => (b) => (c) => a + b + c);
const areSame = trusted((one, other) => one === other);
const handBack = trusted((value) => value);

const [first, second] = [makeWallet(), makeWallet()];
console.log(first.spend(5000), first.spend(5000), second.spend(5000), first.spend(100));
console.log(first.paymentCount(), second.paymentCount(), makeAdder(1)(2)(3));

const local = () => "host";
console.log(areSame(first.spend, first.spend), areSame(first.spend, second.spend));
console.log(areSame(local, local), handBack(local) === local);
