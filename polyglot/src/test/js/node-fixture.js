// The stand-ins for Node's modules, running on Node itself, which also serves as their oracle.
"use strict";
const crypto = require("node:crypto");
const fs = require("node:fs");
const { create } = require("../../main/js/runtime/node/main.js");

const foreign = (bytes) => new Uint8Array(bytes).buffer;
const nameOf = (jdkName) => jdkName.replace("Hmac", "").replace("SHA-", "SHA");

function orCode(action) {
  try {
    return action();
  } catch (error) {
    return error.code;
  }
}

/** Its clock moves only while it sleeps. */
function standIns({ inside = false, input = "" } = {}) {
  let now = 0;
  const natives = {
    env: () => ({ HOME: "/home/ada" }),
    cwd: () => process.cwd(),
    nanoTime: () => now,
    sleep: (nanoseconds) => (now += nanoseconds),
    exists: fs.existsSync,
    readFile: (path) => orCode(() => foreign(fs.readFileSync(path))),
    readInput: () => foreign(Buffer.from(input)),
    writeFile: (path, data, append) =>
      orCode(() => fs.writeFileSync(path, Buffer.from(data), { flag: append ? "a" : "w" })),
    randomBytes: (count) => foreign(crypto.randomBytes(count)),
    digest: (name, data) =>
      foreign(crypto.createHash(nameOf(name)).update(Buffer.from(data)).digest()),
    hmac: (name, key, data) =>
      foreign(crypto.createHmac(nameOf(name), Buffer.from(key)).update(Buffer.from(data)).digest()),
    isEqual: (left, right) => Buffer.from(left).equals(Buffer.from(right)),
  };
  const written = [];
  const exits = [];
  const write = (fd, text) => written.push([fd, text]);
  const exit = (status) => exits.push(status);
  const made = create(natives, { inside, argv: ["one"], script: "app.js", write, exit });
  return { ...made, written, exits };
}

/** Choices that are the same in every run. */
function seeded(seed) {
  let state = seed;
  const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
  const pick = (choices) => choices[below(choices.length)];
  const some = (most, make) => Array.from({ length: below(most + 1) }, make);
  return { below, pick, some };
}

/** What an action returns, or the class of what it throws. */
function outcome(action) {
  try {
    return action();
  } catch (error) {
    return `threw ${error.name}`;
  }
}

module.exports = { standIns, seeded, outcome };
