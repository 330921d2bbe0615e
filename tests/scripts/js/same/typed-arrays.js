// Typed arrays keep their kind.
const { secret, declassify } = require("cleave");

const GAIN = secret(1.7351);

function amplify(samples) {
  const louder = new Float64Array(samples.length);
  for (let i = 0; i < samples.length; i++) {
    louder[i] = Math.round(samples[i] * GAIN);
  }
  return [samples.slice(0, 2), declassify(louder)];
}

console.log(amplify(Int16Array.of(-300, 20, 5)));
console.log(amplify(Int32Array.of(-70000, 1, 2)));
console.log(amplify(Uint32Array.of(4000000000, 9)));
console.log(amplify(Float32Array.of(0.5, 10.25)));
console.log(amplify(Float64Array.of(0.1, -8)));
