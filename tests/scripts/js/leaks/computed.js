// Arithmetic does not make a secret public.
const { secret } = require("cleave");

const PIN = secret(7351);

function reveal() {
  let scaled = Math.abs(-PIN);
  scaled *= 10;
  return Math.floor(scaled + 0.5); // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
console.log(commands[command]());
