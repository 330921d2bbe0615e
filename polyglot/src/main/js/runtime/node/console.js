// The console. Each call makes one write, at once.
"use strict";
const { format } = require("./format.js");

/** @param {import("./system.js").Options["write"]} write */
function createConsole(write) {
  let indentation = "";

  /** @param {number} fd */
  function printer(fd) {
    return (/** @type {unknown[]} */ ...values) => {
      const text = format(...values);
      write(fd, `${indentation}${text.replaceAll("\n", `\n${indentation}`)}\n`);
    };
  }
  const log = printer(1);
  const error = printer(2);

  return {
    log,
    info: printer(1),
    debug: printer(1),
    error,
    warn: printer(2),
    /** @param {unknown} value @param {import("./inspect.js").Settings} [settings] */
    dir(value, settings) {
      log(require("./inspect.js").inspect(value, settings));
    },
    /** @param {unknown} condition @param {unknown[]} values */
    assert(condition, ...values) {
      if (!condition) {
        error(`Assertion failed${values.length > 0 ? `: ${values[0]}` : ""}`, ...values.slice(1));
      }
    },
    /** @param {unknown[]} heading */
    group(...heading) {
      if (heading.length > 0) {
        log(...heading);
      }
      indentation += "  ";
    },
    groupEnd() {
      indentation = indentation.slice(2);
    },
  };
}

module.exports = { createConsole };
