// Defaults, rest parameters, spreading and destructuring work across the boundary.
const { secret, declassify } = require("cleave");

// A function can be called above its declaration.
console.log(isLong("hoisted"));

const CEILING = secret(7351);

function isLong(text, reference = secret("CANARY-default")) {
  return declassify(text.length >= reference.length);
}

function fitTogether(first, ...others) {
  return [others.length, declassify(others.reduce((a, b) => a + b, first) < CEILING)];
}

function fitsBox({ width, height = 10, ...rest }, [scale = 1] = []) {
  return { fits: declassify(width * height * scale < CEILING), rest };
}

console.log(isLong("abc", "ab"), isLong("abc", undefined));
console.log(fitTogether(1), fitTogether(...[4000, 3000, 2000]));
console.log(fitsBox({ width: 100, color: "red" }), fitsBox({ width: 100, height: 20 }, [5]));
