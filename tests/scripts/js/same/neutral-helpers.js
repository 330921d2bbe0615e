// A helper that is given secrets by one caller still gives public results to the others.
const { secret, declassify } = require("cleave");

const READINGS = secret([7351, 17351, 73510]);

function total(values) {
  let sum = 0;
  for (const value of values) {
    sum += value;
  }
  return sum;
}

function mean(values) {
  return total(values) / values.length;
}

function compareWith(sample) {
  const theirs = mean(sample);
  return { theirs, lower: declassify(theirs < mean(READINGS)) };
}

console.log(mean([1, 2, 6]), total([]));
console.log(compareWith([10, 20]), compareWith([90000]));
