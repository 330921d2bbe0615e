// A top-level statement prints the secret.
const { secret } = require("cleave");

const KEY = secret("CANARY-output");

if (process.argv[2] === "leak") {
  console.log("the key is %s", KEY); // stops here
}
