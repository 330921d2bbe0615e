// The life of a script's process: its main module, the event loop, and the exit status.
"use strict";
const { placeOf, siteIn } = require("../bundle.js");
const { LeakError } = require("../values.js");

/** Promise jobs run only when control returns to Java, which then calls main again. */
const CALL_AGAIN = -1;

/**
 * @param {import("../bundle.js").Bundle} bundle
 * @param {import("../modules.js").Modules} modules
 * @param {ReturnType<import("../node/main.js").create>} node
 * @param {(fd: number, text: string) => void} write
 */
function processOf(bundle, modules, node, write) {
  let started = false;
  const main = () => {
    try {
      modules.proceed();
      if (!started) {
        started = true;
        modules.load(0);
      }
      return node.runEventLoop() ? CALL_AGAIN : Number(node.globals.process.exitCode ?? 0) & 255;
    } catch (error) {
      return fail(error);
    }
  };
  /** Java calls this too, with a rejection that nothing handled. @param {unknown} error */
  const fail = (error) => {
    if (modules.status === null) {
      write(2, `${describe(error, bundle, node)}\n`);
    }
    return modules.status ?? 1;
  };
  return { main, fail };
}

/** @param {unknown} error @param {import("../bundle.js").Bundle} bundle @param {{inspect(value: unknown): string}} node */
function describe(error, bundle, node) {
  if (!(error instanceof Error)) {
    return `Uncaught ${node.inspect(error)}`;
  }
  const site = error instanceof LeakError ? 0 : siteIn(bundle, error);
  return site === 0 ? String(error) : `${error}\n    at ${placeOf(bundle, site)}`;
}

module.exports = { processOf };
