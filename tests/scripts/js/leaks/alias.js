// The secret is stored through one name and leaves through another.
const { secret } = require("cleave");

const KEY = secret("CANARY-alias");

function reveal() {
  const box = { items: [] };
  const sameItems = box.items;
  sameItems.push(KEY);
  return box; // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
console.log(commands[command]());
