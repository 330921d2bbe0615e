// A function returns the secret.
const { secret } = require("cleave");

const KEY = secret("CANARY-result");

function reveal() {
  return KEY; // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
console.log(commands[command]());
