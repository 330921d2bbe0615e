// Calls into code that is not tracked. A rule says how far its operands' labels spread.
"use strict";
const { bufferOf, isObject } = require("../values.js");
const { failed, isInFlight } = require("./exceptions.js");
const { heap, isDeeplySecret, isWhole, link, markWhole, noteIndirect } = require("./marks.js");
const { Frame, NO_CALL, state } = require("./state.js");

/**
 * @typedef {object} Rule
 * @property {boolean} deep it may look into what its operands hold, as to print or compare them
 * @property {"nothing" | "receiver" | "operands"} changes
 * @property {boolean} views its result may show later changes of an operand
 */

/** What holds for a function that no table names. @type {Rule} */
const UNKNOWN = { deep: true, changes: "operands", views: true };

/** Objects such as Math and the built-in modules, which only group functions. @type {Set<unknown>} */
const namespaces = new Set();

/**
 * Runs library code, and leaves the label of its result in the register.
 * @template T
 * @param {boolean} secret @param {boolean} deep @param {number} site
 * @param {() => T} work
 * @param {() => void} [onSecret] called, before or after the work, if it has a secret
 */
function inLibrary(secret, deep, site, work, onSecret) {
  const outer = state.frame;
  const frame = new Frame(secret, deep, site);
  if (secret) {
    onSecret?.();
  }
  state.frame = frame;
  state.mask = NO_CALL;
  try {
    return work();
  } catch (error) {
    const tainted = secret || frame.seen;
    // If the script ran meanwhile, the engine may have made this from a secret of the script's.
    if (!frame.entered || (tainted && !isInFlight(error))) {
      failed(error, tainted, site);
    }
    throw error;
  } finally {
    state.frame = outer;
    state.result = secret || frame.seen;
    if (frame.seen && !secret) {
      onSecret?.();
    }
  }
}

/** @param {unknown} value @returns {value is object} */
const isData = (value) =>
  typeof value === "object" && value !== null && !namespaces.has(value) && !heap.remote.has(value);

/** Marks an object that a library may have changed, and whatever it is a view of. @param {unknown} value */
function taint(value) {
  if (isData(value)) {
    markWhole(value);
  }
}

/**
 * @template T
 * @param {Rule} rule @param {unknown} self @param {unknown[]} args @param {number} mask
 * @param {number} site @param {() => T} work
 */
function applyRule(rule, self, args, mask, site, work) {
  const test = rule.deep ? isDeeplySecret : isWhole;
  const secret =
    mask !== 0 ||
    (typeof self === "object" && !namespaces.has(self) && test(self)) ||
    args.some((value) => test(value));
  const value = inLibrary(secret, rule.deep, site, work, () => {
    if (rule.changes !== "nothing") {
      taint(self);
    }
    if (rule.changes === "operands") {
      args.forEach(taint);
    }
  });
  if (rule.views && isObject(value)) {
    noteViews(value, [self, ...args].filter(isData));
  }
  if (rule.changes === "operands" && isData(self) && args.some(isData)) {
    // It may keep an argument, and show later what that holds by then.
    link(
      self,
      args.filter(isData).filter((argument) => argument !== self),
    );
  }
  return value;
}

/** @param {object} result @param {object[]} operands */
function noteViews(result, operands) {
  if (operands.length === 0 || operands.includes(result)) {
    return;
  }
  if (ArrayBuffer.isView(result)) {
    const buffer = bufferOf(result);
    noteIndirect(
      operands.some(
        (operand) => (ArrayBuffer.isView(operand) ? bufferOf(operand) : operand) === buffer,
      ),
    );
  } else if (!Array.isArray(result) && Object.getPrototypeOf(result) !== Object.prototype) {
    link(result, operands);
  }
}

module.exports = { UNKNOWN, applyRule, inLibrary, namespaces, taint };
