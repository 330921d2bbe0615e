// The enclave uses an object of the host's, whose state stays on the host.
const { secret, declassify } = require("cleave");

const PASSWORD = secret("CANARY-horse");

class AuditLog {
  constructor(title) {
    this.title = title;
    this.entries = [];
  }

  record(entry) {
    this.entries.push(entry);
    return this.entries.length;
  }
}

function logIn(user, password, log) {
  const accepted = declassify(password === PASSWORD);
  const number = log.record(`${user}: ${accepted}`);
  return `${log.title} #${number}`;
}

const log = new AuditLog("logins");
console.log(logIn("ada", "guess", log));
log.record("restart");
console.log(logIn("bob", "other", log));
console.log(log);
