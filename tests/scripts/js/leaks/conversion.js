// The secret comes out of a toString that the language calls by itself.
const { secret } = require("cleave");

const KEY = secret("CANARY-conversion");

function reveal() {
  const label = { toString: () => KEY };
  return `label: ${label}`; // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
console.log(commands[command]());
