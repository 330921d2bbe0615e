// The secret is assigned to a field of an object of the host's.
const { secret } = require("cleave");

const KEY = secret("CANARY-host-object");

class Mailbox {
  letter = "empty";
}

function reveal(mailbox) {
  mailbox.letter = KEY; // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";

function deliver() {
  const mailbox = new Mailbox();
  commands[command](mailbox);
  return mailbox.letter;
}

console.log(deliver());
