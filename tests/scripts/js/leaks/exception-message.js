// The secret is in the message of an exception.
const { secret } = require("cleave");

const KEY = secret("CANARY-exception");

function reveal() {
  throw new SyntaxError(`cannot parse ${KEY}`); // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
try {
  commands[command]();
} catch (error) {
  if (!(error instanceof SyntaxError)) {
    throw error;
  }
  console.log(error.message);
}
