// The secret is the name of a property.
const { secret } = require("cleave");

const KEY = secret("CANARY-key");

function reveal() {
  const seen = {};
  seen[KEY] = true;
  return Object.keys(seen); // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
console.log(commands[command]());
