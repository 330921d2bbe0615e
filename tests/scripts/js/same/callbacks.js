// The enclave calls the host's functions, and every kind of value goes out and comes back.
const { secret, declassify } = require("cleave");

const SCORES = secret([17351, 27351, 37351]);

function eachVerdict(threshold, report) {
  const replies = [];
  for (let i = 0; i < 3; i++) {
    replies.push(report(i, declassify(SCORES[i] > threshold)));
  }
  return replies;
}

function offer(visit) {
  const values = [1.5, 2n ** 70n, "é", Uint8Array.of(1), [[1]], { a: null }, new Map([[1, 2]])];
  return declassify(SCORES.length > 0) && values.map((value) => visit(value));
}

function run() {
  let passed = 0;
  const replies = eachVerdict(20000, (index, verdict) => {
    passed += Number(verdict);
    return `${index}:${verdict}`;
  });
  console.log(replies, passed);
  console.log(offer((value) => ({ wrapped: value })));
}

run();
