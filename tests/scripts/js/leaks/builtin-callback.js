// A builtin hands the secret to a callback, which keeps it.
const { secret } = require("cleave");

const KEY = secret("CANARY-builtin");

function reveal() {
  let kept = "";
  KEY.replace(/.+/, (match) => {
    kept = match;
    return "";
  });
  return kept; // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
console.log(commands[command]());
