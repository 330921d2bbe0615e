// On a path that no trace took, a function of the host's is picked to format the secret.
const { secret } = require("cleave");

const KEY = secret("CANARY-untraced");

function show(text) {
  console.log(text);
}

function discard() {}

const sinks = { show, discard };

function send(sink) {
  sinks[sink](KEY); // stops here
}

send(process.argv[2] === "leak" ? "show" : "discard");
