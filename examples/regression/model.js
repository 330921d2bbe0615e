// The coefficients are secret, so these functions run in the enclave.
const { secret, declassify } = require("cleave");

const RATE = 0.1;
let weights = secret([]);
let bias = secret(0);

function estimate(row) {
  let value = bias;
  for (let j = 0; j < row.length; j++) {
    value += weights[j] * row[j];
  }
  return value;
}

/** Fits the coefficients by gradient descent. */
function fit(rows, targets, epochs) {
  const features = rows[0].length;
  weights = secret(new Array(features).fill(0));
  bias = secret(0);
  for (let epoch = 0; epoch < epochs; epoch++) {
    const gradient = new Array(features).fill(0);
    let biasGradient = 0;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const error = estimate(row) - targets[i];
      for (let j = 0; j < features; j++) {
        gradient[j] += error * row[j];
      }
      biasGradient += error;
    }
    for (let j = 0; j < features; j++) {
      weights[j] -= (RATE * gradient[j]) / rows.length;
    }
    bias -= (RATE * biasGradient) / rows.length;
  }
}

/** Tells how well the model does. A host that may ask about any rows can work the model out. */
function meanSquaredError(rows, targets) {
  let total = 0;
  for (let i = 0; i < rows.length; i++) {
    const error = estimate(rows[i]) - targets[i];
    total += error * error;
  }
  return declassify(total / rows.length);
}

module.exports = { fit, meanSquaredError };
