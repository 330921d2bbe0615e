// The life of a script's process: its main module, the event loop, and the exit status.
"use strict";
const { LeakError } = require("../values.js");

/** Promise jobs run only when control returns to Java, which then calls main again. */
const CALL_AGAIN = -1;

/**
 * @param {import("../modules.js").Modules} modules
 * @param {ReturnType<import("../node/main.js").create>} node
 * @param {(fd: number, text: string) => void} write
 */
function mainOf(modules, node, write) {
  let started = false;
  return () => {
    try {
      modules.proceed();
      if (!started) {
        started = true;
        modules.load(0);
      }
      return node.runEventLoop() ? CALL_AGAIN : Number(node.globals.process.exitCode ?? 0) & 255;
    } catch (error) {
      if (modules.status === null) {
        write(2, `${error instanceof LeakError ? error : node.inspect(error)}\n`);
      }
      return modules.status ?? 1;
    }
  };
}

module.exports = { mainOf };
