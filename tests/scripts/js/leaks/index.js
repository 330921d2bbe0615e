// A secret index picks public values, which then spell the secret.
const { secret } = require("cleave");

const PIN = secret("7351");

function reveal() {
  let text = "";
  for (const digit of PIN) {
    text += "0123456789"[digit];
  }
  return text; // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
console.log(commands[command]());
