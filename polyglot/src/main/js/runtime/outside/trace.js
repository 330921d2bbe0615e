// Notes which units meet secrets in a traced run. It keeps lines, and never a value.
"use strict";
const { lineOf } = require("../bundle.js");
const { Callee, isProgramPrototype } = require("../track/calls.js");
const { isDeeplySecret, isWhole } = require("../track/marks.js");
const { state } = require("../track/state.js");

/**
 * Adds the hooks that only traced code calls.
 * @param {any} hooks
 * @param {import("../bundle.js").Bundle} bundle
 * @param {import("../modules.js").Modules} modules
 * @param {(fd: number, text: string) => void} write
 */
function observe(hooks, bundle, modules, write) {
  /** @type {Record<string, number[]>} for each kind of event, the first line of each subject */
  const seen = { touches: [], receives: [], holds: [], leaks: [] };
  const warned = new Set();

  /** @param {number} unit @param {number} line */
  hooks.receives = (unit, line) => void (seen.receives[unit] ??= line);
  /** @param {number} variable @param {number} line */
  hooks.holds = (variable, line) => void (seen.holds[variable] ??= line);
  /** @param {number} unit @param {number} line @param {unknown[]} given its arguments */
  hooks.saw = (unit, line, given) => {
    if (seen.touches[unit] === undefined) {
      const received = given.some(isWhole) || given.some((value) => holdsSecret(value));
      (received ? seen.receives : seen.touches)[unit] ??= line;
    }
  };
  /** A top-level function or class that runs untracked is not a library. @param {Function} code */
  hooks.untracked = (code) => {
    for (const owner of [code, code.prototype ?? {}]) {
      const members = Object.values(Object.getOwnPropertyDescriptors(owner));
      for (const value of [code, ...members.map((member) => member.value)]) {
        if (typeof value === "function") {
          Callee.set(value, runUntracked);
        }
      }
    }
  };
  /** An argument that held a secret once is not searched again. */
  const holders = new WeakSet();
  /** @param {any} value */
  const holdsSecret = (value) =>
    holders.has(value) || ((isDeeplySecret(value) || isInstance(value)) && !!holders.add(value));

  state.onLeak = (message, site) => {
    const range = bundle.ranges.find(([, first, last]) => first <= site && site <= last);
    if (range !== undefined) {
      seen.leaks[range[0]] ??= lineOf(site);
    }
    if (!warned.has(message)) {
      warned.add(message);
      write(2, `warning: ${message}\n`);
    }
  };

  return () => {
    for (const [id, slot] of Object.entries(bundle.slots)) {
      try {
        if (isDeeplySecret(modules.variables[`v${id}`], isCopied)) {
          seen.holds[Number(id)] ??= lineOf(slot.site);
        }
      } catch {
        // The run ended before the variable's declaration.
      }
    }
    return Object.entries(seen)
      .flatMap(([kind, lines]) => lines.flatMap((line, id) => `${kind} ${id} ${line}\n`))
      .join("");
  };
}

/** @type {import("../track/calls.js").Model} */
function runUntracked(call) {
  const value = call.run();
  state.result = call.mask !== 0;
  return value;
}

/** An instance can keep its secrets while the host holds a reference to it. @param {object} object */
function isCopied(object) {
  return isWhole(object) || (typeof object === "object" && !isInstance(object));
}

/** Its private fields cannot be searched, so it counts as holding the secret. @param {any} value */
function isInstance(value) {
  return (
    typeof value === "object" && value !== null && isProgramPrototype(Object.getPrototypeOf(value))
  );
}

module.exports = { observe };
