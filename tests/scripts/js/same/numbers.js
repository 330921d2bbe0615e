// Numbers, booleans, null and undefined cross in both directions unchanged.
const { secret, declassify } = require("cleave");

const OFFSET = secret(7351);

function throughOffset(value) {
  return declassify(value + OFFSET - OFFSET);
}

function describe(value) {
  return [typeof value, value, declassify(OFFSET > 0)];
}

for (const value of [0, -1, 2 ** 31 - 1, -(2 ** 31), 2 ** 31, 2 ** 40, 0.5, 0.1]) {
  console.log(throughOffset(value));
}
for (const value of [-0, NaN, Infinity, -Infinity, 5e-324, 2 ** 53, true, false, null, undefined]) {
  console.log(describe(value));
}
