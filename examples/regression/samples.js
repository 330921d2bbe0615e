// Makes samples that are the same in every run. It touches no secret, so it stays on the host.

/** Rows of features between -1 and 1, and targets that are linear in them, with noise. */
function makeSamples(count, features, seed) {
  let state = seed;
  const uniform = () => (2 * (state = (state * 48271) % 2147483647)) / 2147483647 - 1;
  const slopes = Array.from({ length: features }, () => 3 * uniform());
  const rows = Array.from({ length: count }, () => slopes.map(uniform));
  const targets = rows.map((row) => row.reduce((y, x, j) => y + slopes[j] * x, 2 + uniform() / 10));
  return { rows, targets };
}

module.exports = { makeSamples };
