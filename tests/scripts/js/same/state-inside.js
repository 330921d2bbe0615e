// Module variables that trusted code assigns persist, and the host reads the public ones.
const { secret, declassify } = require("cleave");

let total = secret(7351);
let additions = 0;
const labels = [];

function contribute(label, amount) {
  total += amount;
  additions += 1;
  labels.push(label);
}

function reached(goal) {
  return declassify(total >= goal);
}

function summary() {
  return `${additions} additions: ${labels.join(", ")}`;
}

console.log(summary(), reached(8000));
contribute("ada", 400);
console.log(summary(), reached(8000));
contribute("bob", 400);
console.log(summary(), reached(8000), additions, labels);
