// Big integers of either sign and any size cross, and stay big integers.
const { secret, declassify } = require("cleave");

const EXPONENT = secret(735100000000000000000000000019n);
const MODULUS = 2n ** 127n - 1n;

function raise(base) {
  let result = 1n;
  for (let rest = EXPONENT; rest > 0n; rest >>= 1n) {
    if (rest & 1n) {
      result = (result * base) % MODULUS;
    }
    base = (base * base) % MODULUS;
  }
  return declassify(result);
}

function negate(value) {
  return declassify(-value * (EXPONENT / EXPONENT));
}

console.log(raise(3n), raise(2n ** 100n + 7n));
console.log([0n, 127n, 128n, -128n, -129n, 255n, 2n ** 63n, -(2n ** 64n)].map((n) => negate(n)));
