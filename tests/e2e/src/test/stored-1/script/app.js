const { secret, declassify } = require("cleave");

function wages() {
  return secret([3, 9, 4]);
}

function largest(values) {
  return Math.max(...values);
}

function release(value) {
  return declassify(value);
}

const steps = { wages, largest, release };

function measure(source, statistic) {
  return steps.release(steps[statistic](steps[source]()));
}

console.log(measure("wages", "largest"));
