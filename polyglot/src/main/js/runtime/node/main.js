// Stand-ins for the parts of Node that small scripts use, since GraalJS has none of them.
// Nothing that is loaded inside keeps a script's value between calls, except in an object that the
// script holds: the tracker relies on that. Whatever does keep one lives in outside/.
"use strict";
const { createConsole } = require("./console.js");
const { createPerformance, createProcess } = require("./process.js");
const { hostOnly } = require("./names.js");

/** @typedef {import("./system.js").Natives} Natives */
/** @typedef {import("./system.js").Options} Options */

/**
 * @param {Natives} natives
 * @param {Options} options
 */
function create(natives, options) {
  const process = createProcess(natives, options);
  const performance = createPerformance(natives);
  const console = createConsole(options.write);
  /** @type {Record<string, any>} */
  const globals = { console, process, performance };
  /** @type {Record<string, any>} */
  const modules = { process, perf_hooks: { performance } };
  defineLazily(globals, {
    Buffer: () => require("./buffer.js").Buffer,
    atob: () => require("./encodings.js").atob,
    btoa: () => require("./encodings.js").btoa,
    structuredClone: () => require("./clone.js").structuredClone,
  });
  defineLazily(modules, {
    assert: () => require("./assert.js"),
    "assert/strict": () => require("./assert.js").strict,
    buffer: () => ({ Buffer: require("./buffer.js").Buffer }),
    crypto: () => require("./crypto.js").createCrypto(natives),
    fs: () => createFs(natives, options),
    path: () => require("./path.js").createPath(process.cwd),
    util: () => require("./util.js"),
  });

  let runEventLoop = () => false;
  if (options.inside) {
    Object.assign(globals, refusals(""));
    Object.assign(console, refusals("console."));
    Object.assign(process, refusals("process."));
    // An assignment inside would otherwise be lost without a word.
    Object.defineProperty(process, "exitCode", { set: refusal("process.exitCode") });
  } else {
    const loop = require("./outside/timers.js").createEventLoop(natives);
    Object.assign(globals, loop.globals);
    Object.assign(console, require("./outside/counters.js").createCounters(console, performance));
    Object.assign(process, { nextTick: loop.nextTick });
    runEventLoop = loop.runTurn;
  }
  /** @param {unknown} value @returns {string} */
  const inspect = (value) => require("./inspect.js").inspect(value);
  return { globals, modules, inspect, runEventLoop };
}

/**
 * @param {Natives} natives
 * @param {Options} options
 */
function createFs(natives, options) {
  const writers = options.inside
    ? refusals("fs.")
    : require("./outside/writers.js").createWriters(natives, options.write);
  return { ...require("./fs.js").createReaders(natives), ...writers };
}

/**
 * Parsing a module costs more than most scripts' own work, so each waits for its first use.
 * @param {object} target
 * @param {Record<string, () => unknown>} makers
 */
function defineLazily(target, makers) {
  for (const [name, make] of Object.entries(makers)) {
    /** @type {unknown} */
    let made;
    Object.defineProperty(target, name, {
      configurable: true,
      enumerable: true,
      get: () => (made ??= make()),
      set(value) {
        Object.defineProperty(this, name, { value, writable: true });
      },
    });
  }
}

/**
 * Functions that throw, in place of the host's own members of one object.
 * @param {string} prefix such as "fs.", or "" for the globals
 */
function refusals(prefix) {
  const names = hostOnly.filter((name) => name.slice(0, name.indexOf(".") + 1) === prefix);
  return Object.fromEntries(names.map((name) => [name.slice(prefix.length), refusal(name)]));
}

/** @param {string} name */
function refusal(name) {
  return () => {
    throw new Error(`${name} is not available in the enclave. Use it in an untrusted function.`);
  };
}

module.exports = { create };
