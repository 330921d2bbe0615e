// Functions with nested loops and no exit, which run without labels.
const { secret, declassify } = require("cleave");

const WORD = secret("CANARY-kernels");
let matrix = secret([
  [7351, 2],
  [3, 4],
]);

function multiplyBy(other) {
  const product = Array.from({ length: matrix.length }, () => new Array(other[0].length).fill(0));
  for (let i = 0; i < matrix.length; i++) {
    for (let j = 0; j < other[0].length; j++) {
      for (let k = 0; k < other.length; k++) {
        product[i][j] += matrix[i][k] * other[k][j];
      }
    }
  }
  matrix = product;
}

function checksum(modulus) {
  let sum = 0;
  for (const row of matrix) {
    for (const cell of row) {
      sum = (sum * 31 + cell) % modulus;
    }
  }
  return declassify(sum);
}

function editDistance(guess) {
  let last = Array.from({ length: guess.length + 1 }, (_, j) => j);
  for (let i = 0; i < WORD.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < guess.length; j++) {
      row.push(Math.min(last[j + 1] + 1, row[j] + 1, last[j] + (WORD[i] === guess[j] ? 0 : 1)));
    }
    last = row;
  }
  return declassify(last[guess.length]);
}

const step = [
  [1, 1],
  [1, 0],
];
for (let round = 0; round < 3; round++) {
  multiplyBy(step);
  console.log(checksum(997));
}
console.log(step);
console.log(editDistance("kennels"), editDistance(""));
