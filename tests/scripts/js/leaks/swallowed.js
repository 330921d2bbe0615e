// Catching the LeakError inside does not let the call succeed.
const { secret } = require("cleave");

const KEY = secret("CANARY-swallowed");

function reveal() {
  try {
    console.log(KEY); // stops here
  } catch {
    return "carried on";
  }
  return "printed";
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
console.log(commands[command]());
