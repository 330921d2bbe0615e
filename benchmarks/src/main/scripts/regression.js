// Each round hands in the samples, fits the model and takes out its error.
// Usage: regression.js SECONDS [SAMPLES] [EPOCHS]
const { fit, meanSquaredError } = require("../../../../examples/regression/model.js");
const { makeSamples } = require("../../../../examples/regression/samples.js");
const { repeat } = require("./rounds.js");

const { rows, targets } = makeSamples(Number(process.argv[3] ?? 2000), 20, 42);
const epochs = Number(process.argv[4] ?? 1500);

function job() {
  fit(rows, targets, epochs);
  return meanSquaredError(rows, targets).toFixed(12);
}

repeat(Number(process.argv[2]), job);
