// What a callback throws can be caught in the enclave, or passes through it.
const { secret, declassify } = require("cleave");

const QUOTA = secret(7351);

function withinQuota(measure) {
  try {
    return declassify(measure() <= QUOTA);
  } catch (error) {
    if (error instanceof RangeError) {
      return `handled inside: ${error.message}`;
    }
    throw error;
  } finally {
    console.log("measured");
  }
}

function outOfRange() {
  throw new RangeError("off the scale");
}

function broken() {
  throw new SyntaxError("bad reading");
}

console.log(withinQuota(() => 12));
console.log(withinQuota(outOfRange));
try {
  withinQuota(broken);
} catch (error) {
  console.log(error instanceof SyntaxError, error.message);
}
