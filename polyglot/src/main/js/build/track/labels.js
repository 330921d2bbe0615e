// Labels as the rewriter handles them: expressions without effects, folded where they are constant.
"use strict";
const { bitOf } = require("../../runtime/track/state.js");

/**
 * A compiled expression. Its label is evaluated only where it is needed, so both parts hold only
 * until the next effect, unless it is `fixed`.
 * @typedef {object} Value
 * @property {string} code a name or a literal
 * @property {string} label
 * @property {boolean} [primitive] it is known not to be an object
 * @property {boolean} [fixed]
 */

const PUBLIC = "false";
const SECRET = "true";

/** @param {string[]} labels */
function join(...labels) {
  const terms = new Set(labels.flatMap((label) => label.split(" || ")));
  terms.delete(PUBLIC);
  if (terms.has(SECRET) || terms.size === 0) {
    return terms.size === 0 ? PUBLIC : SECRET;
  }
  // Names come first, so that the heap is consulted only if they do not decide.
  const all = [...terms];
  return [
    ...all.filter((term) => !term.includes("(")),
    ...all.filter((term) => term.includes("(")),
  ].join(" || ");
}

/** @param {string} label */
const isConstant = (label) => label === PUBLIC || label === SECRET;

/** @param {[string, number][]} parts labels, each with its bits */
function maskOf(parts) {
  const fixed = parts.reduce((bits, [label, more]) => (label === SECRET ? bits | more : bits), 0);
  const open = parts
    .filter(([label]) => !isConstant(label))
    .map(([label, bits]) => `(${label} ? ${bits} : 0)`);
  return (fixed === 0 && open.length > 0 ? open : [fixed, ...open]).join(" | ");
}

/** @param {Value[]} args @returns {[string, number][]} */
const bitsOf = (args) => args.map(({ label }, index) => [label, bitOf(index)]);

/** @param {string} code @returns {Value} */
const literal = (code) => ({ code, label: PUBLIC, primitive: true, fixed: true });

module.exports = { PUBLIC, SECRET, bitsOf, isConstant, join, literal, maskOf };
