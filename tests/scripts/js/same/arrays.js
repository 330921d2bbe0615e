// Arrays of integers, of fractions, of anything, and of arrays.
const { secret, declassify } = require("cleave");

const LIMIT = secret(7351);

function below(values) {
  return declassify(values.filter((value) => typeof value !== "number" || value < LIMIT));
}

function rowsBelow(matrix) {
  return matrix.map((row) => below(row));
}

console.log(below([]), below([1, 9000, -3]), below([0.5, 1e9, -0, 2]));
console.log(below([1, "two", null, undefined, true, 6n, [7], { eight: 8 }, 9999]));
console.log(rowsBelow([[1, 8000], [], [2.5, 3]]));
console.log(below(Array.from({ length: 5000 }, (_, i) => i * i)).length);
