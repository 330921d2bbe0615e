// An object is made secret, and leaves through a name that it had before.
const { secret } = require("cleave");

function reveal() {
  const card = { number: "CANARY-earlier" };
  const wallet = [card];
  secret(card);
  return wallet[0].number; // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
console.log(commands[command]());
