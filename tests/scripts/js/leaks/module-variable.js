// The secret is left in a module variable that the host reads.
const { secret, trusted } = require("cleave");

const KEY = secret("CANARY-variable");
let lastUsed = "nothing";

function key() {
  return KEY;
}

const sources = { key, name: () => "main key" };

const use = trusted((source) => {
  lastUsed = sources[source]();
});

use(process.argv[2] === "leak" ? "key" : "name");
console.log(lastUsed); // stops here
