// Both sides use the same constants, and a value that is computed once is computed once.
const { secret, declassify } = require("cleave");

const BANDS = [1000, 5000, 10000];
const NAMES = { 0: "low", 1: "modest", 2: "fair", 3: "high" };
const CODE = /^[a-z]+-\d+$/;
const TOP = BANDS[2] * 2;
const SESSION = startSession();
const SAVINGS = secret(7351);

function startSession() {
  console.log("session started");
  return "s-1";
}

function band(code) {
  const index = declassify(BANDS.filter((limit) => SAVINGS > limit).length);
  return CODE.test(code) ? `${SESSION} ${NAMES[index]} of ${TOP}` : "bad code";
}

console.log(BANDS, NAMES[0], CODE.test("a-1"), TOP, SESSION);
console.log(band("loan-7"), band("7"));
