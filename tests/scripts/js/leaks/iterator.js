// A generator yields the secret.
const { secret } = require("cleave");

const WORDS = secret(["CANARY-first", "CANARY-second"]);

function* reveal() {
  yield "words:";
  for (const word of WORDS) {
    yield word; // stops here
  }
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
console.log([...commands[command]()].join(""));
