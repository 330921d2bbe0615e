// The secret travels as a thrown value within the enclave.
const { secret } = require("cleave");

const KEY = secret("CANARY-thrown");

function reveal() {
  try {
    throw { detail: KEY };
  } catch ({ detail }) {
    return detail; // stops here
  }
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
console.log(commands[command]());
