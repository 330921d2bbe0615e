// Nor does an encoding, which the host could undo.
const { secret } = require("cleave");

const KEY = secret("CANARY-encoded");

function reveal() {
  const reversed = [...JSON.stringify({ KEY })].reverse().join("");
  return Buffer.from(reversed).toString("base64"); // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
const text = Buffer.from(commands[command](), "base64").toString("latin1");
console.log(command === "leak" ? [...text].reverse().join("") : "idle");
