// declassify releases its result, and leaves the original secret.
const { secret, declassify } = require("cleave");

const KEYS = secret(["CANARY-original"]);

function reveal() {
  console.log(declassify(KEYS).length);
  return KEYS; // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
console.log(commands[command]());
