// Linear regression with secret coefficients. Usage: regression.js [SAMPLES] [FEATURES] [EPOCHS]
const { fit, meanSquaredError } = require("./model.js");
const { makeSamples } = require("./samples.js");

const count = Number(process.argv[2] ?? 250);
const features = Number(process.argv[3] ?? 5);
const epochs = Number(process.argv[4] ?? 200);

const { rows, targets } = makeSamples(count, features, 42);
const cut = Math.floor((count * 4) / 5);
console.log(`${cut} samples to fit, ${count - cut} to test, ${features} features`);
for (const rounds of [0, Math.floor(epochs / 10), epochs]) {
  fit(rows.slice(0, cut), targets.slice(0, cut), rounds);
  const error = meanSquaredError(rows.slice(cut), targets.slice(cut));
  console.log(`mean squared error after ${rounds} epochs: ${error.toFixed(9)}`);
}
