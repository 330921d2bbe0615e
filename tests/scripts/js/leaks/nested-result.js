// The secret is deep inside a result that is otherwise public.
const { secret } = require("cleave");

const KEY = secret("CANARY-nested");

function reveal() {
  const report = { title: "keys", pages: [new Map()] };
  report.pages[0].set("first", new Set([KEY]));
  return report; // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
console.dir(commands[command](), { depth: null });
