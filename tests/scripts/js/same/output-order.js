// Output from both sides appears in the order in which it was written.
const cleave = require("cleave");
const { declassify: reveal } = require("cleave");

const LEVEL = cleave.secret(7351);

function announce(interrupt) {
  console.log("inside: %s is %d", "high", cleave.declassify(LEVEL > 100), { nested: [1, 2] });
  process.stdout.write("inside, ");
  interrupt();
  console.info("inside again", reveal(LEVEL < 0));
}

process.stdout.write("host, ");
announce(() => process.stdout.write("host, "));
console.log("host");
