// A trusted function writes the secret to the standard output.
const { secret } = require("cleave");

const KEY = secret("CANARY-raw");

function work(verbose) {
  if (verbose) {
    process.stdout.write(`using ${KEY}\n`); // stops here
  }
  return "done";
}

console.log(work(process.argv[2] === "leak"));
