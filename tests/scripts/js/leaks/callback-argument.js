// The secret is handed to a function of the host's.
const { secret } = require("cleave");

const KEY = secret("CANARY-callback");

function reveal(listener) {
  listener("starting");
  listener(KEY); // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
commands[command]((text) => console.log(text));
