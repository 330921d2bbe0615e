// The secret is written through one view of some bytes and read through another.
const { secret } = require("cleave");

const KEY = secret("CANARY-view");

function reveal() {
  const whole = Buffer.alloc(16, ".");
  whole.subarray(2).write(KEY);
  return whole.toString(); // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
console.log(commands[command]());
