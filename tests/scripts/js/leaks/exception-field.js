// The secret is in a field of an exception.
const { secret } = require("cleave");

const PIN = secret(7351);

function reveal() {
  const error = new RangeError("wrong PIN");
  error.expected = PIN;
  throw error; // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
try {
  commands[command]();
} catch (error) {
  if (!(error instanceof RangeError)) {
    throw error;
  }
  console.log(error.expected);
}
