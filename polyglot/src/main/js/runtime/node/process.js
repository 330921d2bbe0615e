// The process object, and the clock.
"use strict";
const { wrongType } = require("./system.js");

/** @typedef {import("./system.js").Natives} Natives */
/** @typedef {import("./system.js").Options} Options */

/**
 * @param {Natives} natives
 * @param {Options} options
 */
function createProcess(natives, { argv, script, write, exit }) {
  const started = natives.nanoTime();
  const environment = natives.env();

  /** @param {[number, number]} [since] */
  function hrtime(since = [0, 0]) {
    const elapsed = natives.nanoTime() - started - since[0] * 1e9 - since[1];
    return [Math.floor(elapsed / 1e9), elapsed % 1e9];
  }
  hrtime.bigint = () => BigInt(natives.nanoTime() - started);

  const process = {
    argv: ["node", script, ...argv],
    env: Object.fromEntries(Object.keys(environment).map((name) => [name, environment[name]])),
    platform: "linux",
    stdout: createStream(1, write),
    stderr: createStream(2, write),
    /** @type {number | undefined} */
    exitCode: undefined,
    /** @param {number | string} [status] */
    exit(status) {
      exit(Number(status ?? process.exitCode ?? 0) & 0xff);
    },
    /** @returns {string} */
    cwd: () => natives.cwd(),
    hrtime,
    uptime: () => (natives.nanoTime() - started) / 1e9,
  };
  return process;
}

/**
 * @param {number} fd
 * @param {Options["write"]} write
 */
function createStream(fd, write) {
  return {
    fd,
    /** @param {string | Uint8Array} chunk */
    write(chunk) {
      if (typeof chunk === "string") {
        write(fd, chunk);
      } else if (chunk instanceof Uint8Array) {
        write(fd, require("./encodings.js").decode(chunk));
      } else {
        throw wrongType("chunk", "a string, a Buffer or a Uint8Array");
      }
      return true;
    },
  };
}

/** @param {Natives} natives */
function createPerformance(natives) {
  const started = natives.nanoTime();
  return { timeOrigin: Date.now(), now: () => (natives.nanoTime() - started) / 1e6 };
}

module.exports = { createProcess, createPerformance };
