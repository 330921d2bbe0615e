// Runs each line of two tables as the body of a trusted function, split and on Node itself.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const test = require("node:test");
const util = require("node:util");
const vm = require("node:vm");
const { API, run } = require("./script-fixture.js");

const END = "end of round";

/** The body meets constant labels in `first`, and other secrets with variable labels in `second`. */
const program = (body, rounds) => `const S = secret("CANARY"), N = secret(3);
function first(out, tell, remote) { S; ${body}
}
function second(...given) { return ((S, N, out, tell, remote) => { ${body}
})(secret("parrots"), secret(7), given[0], given[1], given[2]); }
class Remote {
  get x() { console.log("x was read"); return this.kept; }
  set x(value) { console.log("x is", value); this.kept = value; }
  get y() { console.log("y was read"); }
  set y(value) { console.log("y is", value); }
  get hooked() { this.hook(); return ""; }
  take(value) { console.log("took", value); return value; }
  append(list) { list.push(2); }
  fail() { throw new RangeError("outside"); }
}
function open(value) {
  if (typeof value === "function") return value(1);
  if (typeof value !== "object" || value === null) return value;
  if (!Array.isArray(value) && Symbol.iterator in value && "next" in value) return [...value];
  try { return "x" in value ? value.x : value; } catch { return value.x; }
}
const tell = (value) => console.log("told", open(value));
for (const inside of [${rounds}]) {
const out = [];
try {
  console.log(open(inside(out, tell, new Remote())));
} catch (error) {
  if (error instanceof Error) console.log(error.constructor.name, error.name, error.message, { ...error }, error.cause);
  else console.log(error);
}
console.log(out, "${END}"); console.error("${END}");
}`;

/** Whether both rounds printed the same, but for their lines. */
function isSameTwice({ output, errors }) {
  return [output, errors].every((text) => {
    const [one, other] = text.replace(/app.js:\d+/g, "").split(`${END}\n`);
    return one === other;
  });
}

/** What Node prints. An exit ends all output, as it would end the process. */
function onNode(source) {
  const result = { output: "", errors: "", status: 0 };
  let exited = false;
  const stream = (name) => ({ write: (text) => void (result[name] += exited ? "" : text) });
  const [stdout, stderr] = [stream("output"), stream("errors")];
  const printer =
    (to) =>
    (...values) =>
      to.write(`${util.format(...values)}\n`);
  const [log, error] = [printer(stdout), printer(stderr)];
  const console = {
    log,
    error,
    group: log,
    groupEnd() {},
    assert: (ok, text) => ok || error(text),
  };
  const exit = (status) => {
    [result.status, exited] = [status, true];
  };
  const process = { stdout, stderr, exit, env: {} };
  const same = (value) => value;
  const cleave = { secret: same, declassify: same, LeakError: class LeakError extends Error {} };
  const modules = (name) => ({ cleave, process })[name] ?? require(name);
  const names = ["require", "console", "process"];
  vm.compileFunction(API + source, names)(modules, console, process);
  delete globalThis.kept;
  return result;
}

const linesOf = (name) =>
  fs
    .readFileSync(path.join(__dirname, name), "utf8")
    .split("\n")
    .filter((line) => line !== "" && !line.startsWith("#"));

/** Reports all the lines that fail, each with its first complaint. */
function checkEach(lines, check) {
  const failures = lines.flatMap((line) => {
    try {
      check(line);
      return [];
    } catch (error) {
      return `${line}\n    ${error.message.slice(0, 600)}`;
    }
  });
  assert.ok(failures.length === 0, failures.join("\n"));
}

test("what leaks on Node looks the same to the host whatever the secret is", () => {
  checkEach(linesOf("script-leaks.txt"), (line) => {
    const source = program(line, "first, second");
    assert.ok(!isSameTwice(onNode(source)), "it does not leak on Node");
    const result = run(source);
    assert.ok(isSameTwice(result) && result.status === 0, `it leaks: ${result.output}`);
    assert.doesNotMatch(result.seen, /CANARY|parrots/);
  });
});

for (const mode of ["split", "trace"]) {
  test(`honest code behaves as on Node: ${mode}`, () => {
    checkEach(linesOf("script-honest.txt"), (line) => {
      const source = program(line, "first, second");
      const { output, errors, status } = run(source, mode);
      assert.deepEqual({ output, errors, status }, onNode(source));
    });
  });
}
