// Sends the enclave's runtime the tapes that a hostile host, or a Java caller, might.
"use strict";
const assert = require("node:assert/strict");
const test = require("node:test");
const { seeded } = require("./node-fixture.js");
const { build, realm } = require("./script-fixture.js");

const int = (value) => Buffer.from(Int32Array.of(value).buffer);
const tagged = (tag, ...parts) => Buffer.concat([Buffer.of(tag), ...parts]);
const typed = (kind, ...values) =>
  tagged(14, int(kind.length), Buffer.from(kind), int(values.length), ...values.map(tape));
const mine = (handle, description = null) => tagged(15, int(handle), tape(description));
const yours = (handle) => tagged(16, int(handle));
const pairs = (...values) => tagged(10, int(values.length / 2), ...values.map(tape));

function tape(value) {
  if (Buffer.isBuffer(value) || value === null) {
    return value ?? Buffer.of(0);
  }
  if (Array.isArray(value)) {
    return tagged(9, int(value.length), ...value.map(tape));
  }
  return typeof value === "number"
    ? tagged(4, int(value))
    : tagged(7, int(value.length), Buffer.from(value, "utf16le"));
}

/** Enough of a reply to compare: its words and its integers, and no structure. */
function read(buffer) {
  const bytes = Buffer.from(buffer);
  const parts = [];
  for (let at = 0; at < bytes.length; ) {
    const tag = bytes[at++];
    const count = tag < 4 ? 0 : bytes.readInt32LE((at += 4) - 4);
    const size =
      { 5: 4, 6: count, 7: 2 * count, 8: count, 11: 4 * count, 12: 8 * count, 14: count + 4 }[
        tag
      ] ?? 0;
    if (tag === 7 || tag === 4 || tag === 15) {
      parts.push(
        tag === 7
          ? bytes.toString("utf16le", at, at + size)
          : tag === 4
            ? count
            : `handle ${count}`,
      );
    }
    at += size;
  }
  return parts;
}

const SOURCE = `const KEY = secret("CANARY");
let tries = trusted(3);
const shown = trusted("shown"), kept = trusted("kept");
function hidden() { return declassify(KEY); }
function attempt() { KEY; tries--; return tries; }
class Safe {
  static version = 1;
  #pin = secret("CANARY"); code = KEY; label = "mine"; limit = 1;
  open() { return "opened"; }
  reveal() { return declassify(this.#pin); }
}
function named() { return declassify(this.code); }
const sharedOpen = { limit: [1] }, sharedFrozen = Object.freeze({ limit: [1] });
function limits() { KEY; return [sharedOpen.limit, sharedFrozen.limit].join(); }
class Unrelated { reset() { this.limit = 0; const row = {}; row.limit = 0; this.reveal(); } }
class Other { set x(value) { console.log("setter"); } key = KEY; }
class SharedPoint { set x(value) { console.log("setter"); } }
function use(thing) { thing.push(KEY); }
function index(thing) { return thing[KEY] + (thing + KEY); }
function put(table, outer, inner, value) { KEY; table[outer][inner] = value; [].push(KEY); return {}.polluted; }
function pick(thing, name) { KEY; return thing[name]; }
function echo(value) { KEY; return value; }
function ask(back) { KEY; back([1]); return "asked"; }
function deep() { KEY; return deep() + 1; }
function onHost() { const safe = new Safe(); safe.label = safe.code = shown; return [named, limits, attempt, use, index, put, pick, echo, ask, deep, safe.open(), safe.code, safe.limit, safe.constructor, safe.__proto__, safe.toString, Safe.prototype, Safe.call, new SharedPoint()]; }
module.exports = { attempt, echo, ask, Safe };`;

function enclave(mode = "split", answer = () => ["value", 1]) {
  const { outline, enclave: bundle } = build(SOURCE, mode);
  const seen = [];
  const inside = realm("enclave", bundle, {
    write: (_, text) => seen.push(text),
    cross(request) {
      seen.push(...read(request));
      return tape(answer());
    },
  });
  const sendTape = (bytes) => {
    const reply = read(inside.serve(bytes));
    assert.doesNotMatch([...reply, ...seen].join(), /CANARY|setter/);
    return reply;
  };
  const send = (...request) => sendTape(tape(request));
  const id = (name) => outline.variables.findIndex((variable) => variable.name === name);
  if (mode === "split") {
    assert.deepEqual(send("advance", 0, 99), ["value"]);
  }
  return { send, sendTape, id, seen, run: (name, ...args) => send("run", id(name), args) };
}

const refused = (reply) => assert.equal(reply[0], "stopped", reply.join());

test("only the functions that the host's code names may be called", () => {
  const { send, run, id } = enclave();
  assert.deepEqual(run("attempt"), ["value", 2]);
  refused(run("hidden"));
  refused(send("new", id("Other"), []));
  refused(run("echo", typed("unit", id("hidden"))));
  refused(send("export", "attempt", []));
  for (const bad of [-1, 999, "length", "__proto__", null, [id("hidden")]]) {
    refused(send("run", bad, []));
  }
  ["constructor", "toString", "__proto__", 1].forEach((operation) => refused(send(operation)));
});

test("only the variables that the host's code reads may be fetched", () => {
  const { send, id } = enclave();
  assert.deepEqual(send("fetch", id("shown")), ["value", "shown"]);
  ["kept", "KEY", "hidden", "Safe"].forEach((name) => refused(send("fetch", id(name))));
});

test("a module's statements run once, so state cannot be reset", () => {
  const { send, run } = enclave();
  run("attempt");
  [0, 1, 2, 3, -1, 99].forEach((step) => send("advance", 0, step));
  assert.deepEqual(run("attempt"), ["value", 1]);
});

test("only the members that the host's code names may be used, and only as it uses them", () => {
  const { send, id } = enclave();
  assert.deepEqual(send("new", id("Safe"), []).slice(0, 3), ["value", "handle 1", "Safe"]);
  assert.deepEqual(send("method", yours(1), "open", []), ["value", "opened"]);
  assert.deepEqual(send("set", yours(1), "label", "new"), ["value"]);
  assert.match(send("get", yours(1), "code")[1], /a secret would leave/);
  for (const name of [
    "reveal",
    "#pin",
    "constructor",
    "__proto__",
    "toString",
    "prototype",
    "call",
    0,
  ]) {
    for (const target of [yours(1), id("Safe")]) {
      // What an object lacks is undefined.
      assert.match(send("get", target, name).join(), /^(stopped,.*|value)$/);
      refused(send("method", target, name, []));
    }
  }
  ["limit", "open", "__proto__"].forEach((name) => refused(send("set", yours(1), name, 9)));
  refused(send("method", yours(2), "open", []));
  refused(send("get", pairs(), "limit"));
  refused(send("apply", yours(1), []));
  refused(send("apply", mine(1), []));
  send("drop", [[1, 1]]);
  refused(send("method", yours(1), "open", []));
});

test("the host can neither overwrite a secret nor run a function on the enclave's object", () => {
  const { send, id } = enclave();
  send("new", id("Safe"), []);
  refused(send("set", yours(1), "code", "chosen"));
  refused(send("run", id("named"), [], yours(1)));
  refused(send("run", id("echo"), [], pairs()));
  refused(send("set", id("echo"), "label", 1));
  refused(send("input"));
  assert.deepEqual(send("run", id("named"), [], pairs("code", 1)), ["value", 1]);
});

test("the host cannot have a constant changed by passing it", () => {
  const { run, id } = enclave();
  refused(run("put", typed("constant", id("sharedOpen"), 0), "limit", 0, 9));
  refused(run("echo", typed("constant", id("sharedFrozen"), 7)));
  refused(run("echo", typed("constant", id("KEY"), 0)));
  run("put", typed("constant", id("sharedFrozen"), 0), "limit", 0, 9);
  assert.deepEqual(run("echo", typed("constant", id("sharedFrozen"), 1)), [
    "value",
    id("sharedFrozen"),
    1,
  ]);
  assert.deepEqual(run("limits"), ["value", "1,1"]);
});

test("the host gets no builtin and no class", () => {
  const { run, send, id } = enclave();
  send("new", id("Safe"), []);
  for (const [thing, name] of [
    [[], "push"],
    [[], "constructor"],
    [yours(1), "constructor"],
    [yours(1), "__proto__"],
    [pairs(), "__proto__"],
    [[], "__proto__"],
  ]) {
    refused(run("pick", thing, name));
  }
});

test("a tape builds only listed kinds and shared classes, and runs no setter", () => {
  const { run, id } = enclave();
  assert.equal(run("echo", typed("instance", id("SharedPoint"), "x", 1))[0], "value");
  assert.equal(run("pick", pairs("__proto__", pairs("a", 1)), "a").length, 1);
  refused(run("echo", typed("instance", id("Other"), "x", 1)));
  refused(run("echo", typed("error", "E", "m", id("Safe"))));
  refused(run("echo", typed("Function", "return 1")));
  refused(run("echo", typed("Float64Array", 1 << 30)));
  refused(run("echo", typed("argument", 0)));
  refused(run("echo", pairs([], 1)));
  refused(run("echo", tagged(13, int(9))));
  refused(run("echo", tagged(11, int(1 << 30))));
});

test("a reference in the place of data carries no secret out", () => {
  const { run } = enclave();
  const object = mine(1, ["Evil", [], ["push", "toString", "valueOf"]]);
  refused(run("use", object));
  refused(run("use", pairs("push", mine(2))));
  refused(run("index", object));
  refused(run("index", pairs("toString", mine(2))));
  refused(run("index", mine(2)));
});

test("keys from the host cannot change the builtins", () => {
  const { run, seen } = enclave();
  run("put", [], "__proto__", "push", mine(1));
  assert.deepEqual(run("put", pairs(), "__proto__", "polluted", 1), ["value"]);
  assert.deepEqual(seen, []);
});

test("a hostile reply, or a stack overflow, fails only that call", () => {
  const replies = [
    [],
    ["exit", 0],
    ["value", 1, [[0, 1]]],
    ["value", 1, [[77, []]]],
    ["stopped", 1],
    "value",
    ["thrown", yours(5)],
  ];
  for (const reply of replies) {
    const { run } = enclave("split", () => reply);
    assert.notEqual(run("ask", mine(1))[0], "value");
    assert.equal(run("deep")[0], "thrown");
    assert.deepEqual(run("attempt"), ["value", 2]);
  }
});

test("damaged tapes are all answered, and leave the enclave working", () => {
  const { sendTape, run, send, id } = enclave();
  send("new", id("Safe"), []);
  const { below, pick } = seeded(12);
  const value = [
    typed("map", 1, pairs("a", [mine(1)])),
    typed("error", "E", "m"),
    yours(1),
    typed("Date", 1),
  ];
  const requests = [
    ["run", id("echo"), [value]],
    ["run", id("index"), value],
    ["get", yours(1), "label"],
    ["fetch", id("shown")],
  ].map(tape);
  for (let round = 0; round < 3000; round++) {
    const bytes = Buffer.from(pick(requests));
    bytes[below(bytes.length)] = pick([below(17), below(256)]);
    assert.match(
      sendTape(bytes.subarray(0, pick([bytes.length, bytes.length, below(bytes.length)])))[0],
      /^(value|thrown|stopped)$/,
    );
  }
  assert.deepEqual(run("echo", "still"), ["value", "still"]);
});

for (const mode of ["enclosed", "plain"]) {
  test(`a Java caller uses exports, methods and callbacks: ${mode}`, () => {
    const { enclave: inside, whole } = build(SOURCE, mode);
    const asked = [];
    const cross = (request) => (
      asked.push(read(request)[0]),
      tape(["thrown", typed("error", "IOException", "lost")])
    );
    const script = realm(whole ? "plain" : "enclave", whole ?? inside, { cross, write() {} });
    const send = (...request) => read(script.serve(tape(request)));
    assert.deepEqual(send("export", "attempt", []), ["value", 2]);
    assert.deepEqual(send("export", "ask", [mine(1)]).slice(0, 3), ["thrown", "Error", "lost"]);
    assert.deepEqual(asked, ["call"]);
    assert.equal(send("export", "Safe", [])[1], "handle 1");
    assert.deepEqual(send("invoke", yours(1), "open", []), ["value", "opened"]);
    refused(send("invoke", yours(1), "constructor", []));
    refused(send("export", "hidden", []));
    refused(send("run", 0, []));
    assert.deepEqual(send("release", [1]), ["value"]);
    refused(send("invoke", yours(1), "open", []));
  });
}
