// The secret is written into an argument, which would be copied back.
const { secret } = require("cleave");

const KEY = secret("CANARY-out");

const reveal = (out) => void out.push(KEY); // stops here

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";

function collect() {
  const out = [];
  commands[command](out);
  return out;
}

console.log(collect());
