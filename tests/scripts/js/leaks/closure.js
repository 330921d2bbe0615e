// The host may hold a closure over the secret, but not get the secret from it.
const { secret } = require("cleave");

function reveal() {
  const key = secret("CANARY-closure");
  return () => key; // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
const made = commands[command]();
console.log(typeof made === "function" ? made() : made);
