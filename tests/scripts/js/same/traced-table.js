// Only a trace finds that the functions in the table are given a secret.
const { secret, declassify } = require("cleave");

const WAGES = secret([17351, 27351, 73510]);

function largest(values) {
  return Math.max(...values);
}

function spread(values) {
  return Math.max(...values) - Math.min(...values);
}

const statistics = { largest, spread };

function inThousands(name) {
  return declassify(Math.round(statistics[name](WAGES) / 1000));
}

console.log(inThousands("largest"), inThousands("spread"), spread([1, 5]));
