// The builtins and idioms that a kernel may use. Inside, the builtins are frozen.
"use strict";
const { isGlobal, isMember, nameOf } = require("../syntax.js");
const { isSimple } = require("../scopes.js");

/** @typedef {import("../syntax.js").Node} Node */

/** @param {Node} node */
const isConstant = (node) => isGlobal(node) && /^(undefined|NaN|Infinity)$/.test(node.name);

/** @param {Node} node */
const isListClass = (node) =>
  isGlobal(node) && /^(Float(32|64)|(Int|Uint)(8|16|32))?Array$/.test(node.name);

/** @param {Node} node @param {string} type */
const isInMath = (node, type) =>
  isMember(node) &&
  isGlobal(node.object, "Math") &&
  typeof Object.getOwnPropertyDescriptor(Math, String(nameOf(node)))?.value === type;

/** @param {Node} node */
const isMathConstant = (node) => isInMath(node, "number");

/** @param {Node} node */
const isMathFunction = (node) => isInMath(node, "function");

/** @param {Node} call @returns {"fill" | "pop" | "push" | "slice" | null} */
function methodOf({ callee }) {
  const name = isMember(callee) && !callee.variable ? nameOf(callee) : undefined;
  return name === "fill" || name === "pop" || name === "push" || name === "slice" ? name : null;
}

/** As in `new Array(n).fill(0)`, after which nothing of `n` is in the list. @param {Node} node */
const isFilledAtOnce = ({ parent }) =>
  isMember(parent, "fill") &&
  parent.parent.callee === parent &&
  parent.parent.arguments.length === 1;

/** The values of an object literal with plain fields. @param {Node} node @returns {Node[] | null} */
function fieldsOf(node) {
  /** @param {Node} part */
  const isPlain = (part) => part.kind === "init" && !part.computed && nameOf(part) !== "__proto__";
  return node?.type === "ObjectExpression" && node.properties.every(isPlain)
    ? node.properties.map((/** @type {Node} */ part) => part.value)
    : null;
}

/**
 * The parts of `Array.from({ length }, (_, index) => element)`.
 * @param {Node} call @returns {{length: Node, params: Node[], element: Node} | null}
 */
function tableOf({ callee, arguments: args }) {
  const [shape, code] = args;
  const isTable =
    isMember(callee, "from") &&
    isGlobal(callee.object, "Array") &&
    args.length === 2 &&
    fieldsOf(shape)?.length === 1 &&
    nameOf(shape.properties[0]) === "length" &&
    code.type === "ArrowFunctionExpression" &&
    code.expression &&
    !code.async &&
    code.params.every(isSimple);
  return isTable
    ? { length: shape.properties[0].value, params: code.params, element: code.body }
    : null;
}

/** The targets and values of `[a, b] = [b, a]`. @param {Node} node @returns {[Node, Node][] | null} */
function pairsOf({ operator, left, right }) {
  /** @param {Node} part */
  const isPlain = (part) => part !== null && !/Element$|Pattern$/.test(part.type);
  const isPaired =
    operator === "=" &&
    left.type === "ArrayPattern" &&
    right.type === "ArrayExpression" &&
    left.elements.length === right.elements.length &&
    [...left.elements, ...right.elements].every(isPlain);
  return isPaired
    ? left.elements.map((/** @type {Node} */ target, /** @type {number} */ index) => [
        target,
        right.elements[index],
      ])
    : null;
}

module.exports = {
  fieldsOf,
  isConstant,
  isFilledAtOnce,
  isListClass,
  isMathConstant,
  isMathFunction,
  methodOf,
  pairsOf,
  tableOf,
};
