// Leaves code as it was written where no label depends on it, which is what keeps hot loops fast.
"use strict";
const { quote } = require("../lines.js");
const { isMember } = require("../syntax.js");
const { SECRET, isConstant } = require("./labels.js");

/** @typedef {import("../syntax.js").Node} Node */
/** @typedef {import("./context.js").Context} Context */

/**
 * Whether a key is a number if some locals are. Such a key is never sent to the host.
 * @param {Node} key @param {Set<string>} numbers @returns {boolean}
 */
function isIndex(key, numbers) {
  if (key.type === "BinaryExpression") {
    return (
      /^[-+*%]$/.test(key.operator) && isIndex(key.left, numbers) && isIndex(key.right, numbers)
    );
  }
  const { binding } = key;
  if (
    binding &&
    !key.variable &&
    key.text === undefined &&
    !(binding.captured && binding.reassigned)
  ) {
    numbers.add(key.name);
    return true;
  }
  return key.type === "Literal" && typeof key.value === "number";
}

/**
 * An expression as it is, if it moves no label.
 * @param {Context} c @param {Node} node
 * @param {Set<string>} [numbers] allows an index, and gets the names that must be numbers for that
 * @returns {string | null}
 */
function untracked(c, node, numbers) {
  /** @param {Node[]} parts @param {(codes: string[]) => string} print */
  const combine = (parts, print) => {
    const codes = parts.map((part) => untracked(c, part, numbers));
    return codes.includes(null) ? null : `(${print(/** @type {string[]} */ (codes))})`;
  };
  if (node.text !== undefined || node.loads?.length > 0) {
    return null;
  }
  if (node.variable || node.type === "Identifier") {
    return node.variable ? c.side.codeOf(node) : node.name;
  }
  if (node.type === "Literal") {
    return typeof node.value === "string" ? quote(node.value) : node.raw;
  }
  if (
    isMember(node) &&
    !node.computed &&
    node.property.type === "Identifier" &&
    (!c.isWatched || node.property.name === "length")
  ) {
    return combine([node.object], ([object]) => `(${object}).${node.property.name}`);
  }
  if (
    node.type === "MemberExpression" &&
    numbers &&
    isIndex(node.property, numbers) &&
    node.computed
  ) {
    return combine([node.object, node.property], ([object, key]) => `(${object})[${key}]`);
  }
  if (/^(Binary|Logical)Expression$/.test(node.type) && !node.operator.startsWith("in")) {
    return combine([node.left, node.right], (codes) => codes.join(` ${node.operator} `));
  }
  if (node.type === "UnaryExpression" && node.operator !== "delete") {
    return combine([node.argument], ([code]) => `${node.operator} ${code}`);
  }
  const binding = node.type === "UpdateExpression" ? node.argument.binding : undefined;
  if (binding && !node.argument.variable && c.tracked.isPrimitive(binding)) {
    return node.prefix ? `(${node.operator}${binding.name})` : `(${binding.name}${node.operator})`;
  }
  return node.type === "ThisExpression" ? "this" : null;
}

/**
 * Lets an assignment in a loop run as it was written while its target is secret anyway.
 * @param {Context} c @param {Node} node @param {string} label of its value
 * @param {string} tracked its code otherwise
 */
function shortcut(c, node, label, tracked) {
  const { left, right, operator } = node;
  if (node.type !== "AssignmentExpression" || c.routine.loops.length === 0 || c.isWatched) {
    return tracked;
  }
  /** @type {Set<string>} */
  const numbers = new Set();
  const [target, value] = [left, right].map((part) => untracked(c, part, numbers));
  const last = c.lastMarked.get(left);
  const isLocal = left.binding && !left.variable && !left.binding.captured && label === SECRET;
  const isMarked = last !== undefined && left.object.type === "Identifier";
  if (target === null || value === null || !(isLocal || isMarked) || !/^[-+*/]?=$/.test(operator)) {
    return tracked;
  }
  const guards = [...numbers].map((name) => `typeof ${name} === "number"`);
  const shadow = isLocal ? c.tracked.labelOf(left.binding) : SECRET;
  guards.push(isLocal ? "true" : `${untracked(c, left.object)} === ${last}`);
  const raise = isConstant(shadow) ? "" : `${shadow} = true;`;
  return `if (${guards.join(" && ")}) {${raise}${target} ${operator} ${value};} else {${tracked}}`;
}

module.exports = { shortcut, untracked };
