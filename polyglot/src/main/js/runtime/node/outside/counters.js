// The console's counters and stopwatches. They remember their labels, so only the host has them.
"use strict";

/**
 * @param {{log(...values: unknown[]): void, error(...values: unknown[]): void}} console
 * @param {{now(): number}} performance
 */
function createCounters(console, performance) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {Map<string, number>} */
  const starts = new Map();

  /** @param {unknown[]} values */
  function timeLog(label = "default", ...values) {
    const start = starts.get(label);
    if (start === undefined) {
      console.error(`Warning: No such label '${label}' for console.time`);
      return;
    }
    const taken = performance.now() - start;
    const shown = taken < 1000 ? `${Number(taken.toFixed(3))}ms` : `${(taken / 1000).toFixed(3)}s`;
    console.log("%s: %s", label, shown, ...values);
  }

  return {
    count(label = "default") {
      counts.set(label, (counts.get(label) ?? 0) + 1);
      console.log(`${label}: ${counts.get(label)}`);
    },
    countReset(label = "default") {
      counts.delete(label);
    },
    time(label = "default") {
      starts.set(label, performance.now());
    },
    timeLog,
    timeEnd(label = "default") {
      timeLog(label);
      starts.delete(label);
    },
  };
}

module.exports = { createCounters };
