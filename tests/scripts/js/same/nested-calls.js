// Calls nest in both directions, many levels deep.
const { secret, declassify } = require("cleave");

const TARGET = secret(7351);

function probe(low, high, narrow) {
  const middle = Math.floor((low + high) / 2);
  if (high - low <= 1000) {
    return [low, high];
  }
  return declassify(TARGET < middle) ? narrow(low, middle) : narrow(middle, high);
}

function search(low, high) {
  console.log("searching", low, high);
  return probe(low, high, search);
}

function isEven(n) {
  return n === 0 ? declassify(TARGET > 0) : isOdd(n - 1);
}

function isOdd(n) {
  return n === 0 ? false : isEven(n - 1);
}

console.log(search(0, 64000));
console.log(isEven(10), isOdd(10), isOdd(7));
