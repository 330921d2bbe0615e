// Timers and the event loop. GraalJS runs promise jobs only when control returns to Java, so the
// loop is turned from there, one callback at a time.
"use strict";
const { wrongType } = require("../system.js");

/** @param {unknown} callback @param {unknown[]} values */
function bound(callback, values) {
  if (typeof callback !== "function") {
    throw wrongType("callback", "a function");
  }
  return () => void callback(...values);
}

/** What setTimeout, setInterval and setImmediate return. */
class Timeout {
  #keepsAlive = true;

  /** @param {number} id */
  constructor(id) {
    this.id = id;
  }

  ref() {
    this.#keepsAlive = true;
    return this;
  }

  unref() {
    this.#keepsAlive = false;
    return this;
  }

  hasRef() {
    return this.#keepsAlive;
  }

  [Symbol.toPrimitive]() {
    return this.id;
  }
}

/** @typedef {{handle: Timeout, run(): void, due: number, period?: number}} Task */

/** @param {import("../system.js").Natives} natives */
function createEventLoop(natives) {
  /** @type {Map<number, Task>} in the order in which they were set */
  const tasks = new Map();
  /** @type {(() => void)[]} The first turn runs no timer: the script's promise jobs come first. */
  const ticks = [() => {}];
  let lastId = 0;
  const clock = () => natives.nanoTime() / 1e6;
  // Timers that are set in one turn count from one instant, so that their order does not depend on
  // how slowly a cold engine runs the code between them.
  /** @type {number | undefined} */
  let turnTime;

  /** @param {() => void} run @param {number} delay @param {number} [period] */
  function schedule(run, delay, period) {
    const handle = new Timeout(++lastId);
    turnTime ??= clock();
    tasks.set(handle.id, { handle, run, due: turnTime + delay, period });
    return handle;
  }

  /** @param {boolean} repeats */
  function timer(repeats) {
    /** @param {unknown} callback @param {unknown} [wanted] @param {unknown[]} values */
    return (callback, wanted, ...values) => {
      const delay = Number(wanted) >= 1 && Number(wanted) < 2 ** 31 ? Number(wanted) : 1;
      return schedule(bound(callback, values), Math.trunc(delay), repeats ? delay : undefined);
    };
  }

  /** @param {unknown} handle */
  function clear(handle) {
    tasks.delete(Number(handle));
  }

  /** @param {unknown} callback @param {unknown[]} values */
  function nextTick(callback, ...values) {
    ticks.push(bound(callback, values));
  }

  /** @param {unknown} callback */
  function queueMicrotask(callback) {
    // What the callback throws is an uncaught error, not a rejection.
    Promise.resolve()
      .then(bound(callback, []))
      .catch((error) =>
        ticks.unshift(() => {
          throw error;
        }),
      );
  }

  /** Waits for the earliest task and runs it, unless none keeps the script alive. */
  function runTask() {
    const waiting = [...tasks.values()];
    if (!waiting.some((task) => task.handle.hasRef())) {
      return false;
    }
    const task = waiting.reduce((first, other) => (other.due < first.due ? other : first));
    while (clock() < task.due) {
      natives.sleep((task.due - clock()) * 1e6);
    }
    turnTime = undefined;
    if (task.period === undefined) {
      tasks.delete(task.handle.id);
    } else {
      turnTime = clock();
      task.due = turnTime + task.period;
    }
    task.run();
    return true;
  }

  /** @returns {boolean} whether there may be more to do */
  function runTurn() {
    if (ticks.length === 0 && !runTask()) {
      return false;
    }
    while (ticks.length > 0) {
      ticks.shift()?.();
    }
    return true;
  }

  const globals = {
    setTimeout: timer(false),
    setInterval: timer(true),
    /** @param {unknown} callback @param {unknown[]} values */
    setImmediate: (callback, ...values) => schedule(bound(callback, values), 0),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
    queueMicrotask,
  };
  return { globals, nextTick, runTurn };
}

module.exports = { createEventLoop };
