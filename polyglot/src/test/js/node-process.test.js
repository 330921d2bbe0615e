"use strict";
const assert = require("node:assert/strict");
const test = require("node:test");
const { standIns } = require("./node-fixture.js");

/** Turns the loop as Java does, letting promise jobs run in between. */
async function finish(runEventLoop) {
  while (runEventLoop()) {
    await new Promise(setImmediate);
  }
}

test("each call writes at once, to its own stream", () => {
  const { globals, written } = standIns();
  globals.console.group("%d items", 2);
  globals.console.warn("a\nb", [1]);
  globals.console.groupEnd();
  globals.console.count();
  globals.process.stdout.write(globals.Buffer.from("é"));
  assert.deepEqual(written, [
    [1, "2 items\n"],
    [2, "  a\n  b [ 1 ]\n"],
    [1, "default: 1\n"],
    [1, "é"],
  ]);
});

test("process has the arguments, the environment and the exit status", () => {
  const { globals, exits } = standIns();
  assert.deepEqual(globals.process.argv.slice(1), ["app.js", "one"]);
  assert.equal(globals.process.env.HOME, "/home/ada");
  globals.process.exit();
  globals.process.exitCode = 3;
  globals.process.exit();
  globals.process.exit(-1);
  assert.deepEqual(exits, [0, 3, 255]);
});

test("ticks, promise jobs and timers run in Node's order", async () => {
  const { globals, runEventLoop } = standIns();
  const seen = [];
  const note = (name) => seen.push(`${name}@${globals.performance.now()}`);
  globals.setTimeout(note, 25, "late");
  globals.setTimeout(() => Promise.resolve("job of timer").then(note), 5);
  globals.setTimeout(note, 5, "second timer");
  globals.clearTimeout(globals.setTimeout(note, 1, "cleared"));
  globals.setTimeout(note, 1000, "not waited for").unref();
  const interval = globals.setInterval(() => {
    note("interval");
    if (globals.performance.now() >= 20) {
      globals.clearInterval(interval);
    }
  }, 10);
  globals.setImmediate(note, "immediate");
  globals.queueMicrotask(() => note("job"));
  globals.process.nextTick(note, "tick");
  await finish(runEventLoop);
  assert.deepEqual(seen, [
    ...["tick@0", "job@0", "immediate@0", "job of timer@5", "second timer@5"],
    ...["interval@10", "interval@20", "late@25"],
  ]);
});

test("what a microtask throws ends the loop", async () => {
  const { globals, runEventLoop } = standIns();
  globals.queueMicrotask(() => assert.fail("from the job"));
  await assert.rejects(finish(runEventLoop), /from the job/);
});
