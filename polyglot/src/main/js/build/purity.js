// Which declarations give the same value on either side, and do nothing else.
"use strict";
const { builtinOf } = require("./program.js");
const { childrenOf, isFunction, isGlobal, isMember, nameOf } = require("./syntax.js");

/** @typedef {import("./syntax.js").Node} Node */

const GLOBALS =
  /^(undefined|NaN|Infinity|Math|Number|String|Boolean|BigInt|Symbol|Object|JSON|RegExp|Buffer|TextEncoder|TextDecoder|(Weak)?(Map|Set)|\w*Array|parseInt|parseFloat)$/;
const METHODS =
  /^(alloc|charCodeAt|concat|create|entries|freeze|from|fromCharCode|join|keys|of|pad(End|Start)|parse|repeat|slice|split|to(Lower|Upper)Case|toString|trim|values)$/;
const PLAIN =
  /^(Literal|Template\w+|(Array|Object)(Expression|Pattern)|(Binary|Logical|Conditional|Member|Chain)Expression|Property|SpreadElement|AssignmentPattern|VariableDeclarat\w+)$/;

/** @param {Node} node @returns {boolean} */
function isPure(node) {
  if (node.variable || isFunction(node) || node.text !== undefined) {
    return node.builtin === undefined;
  }
  if (node.type === "Identifier") {
    return isGlobal(node) ? GLOBALS.test(node.name) : true;
  }
  if (node.type === "CallExpression" || node.type === "NewExpression") {
    const { callee } = node;
    const method = isMember(callee) && !callee.variable ? String(nameOf(callee)) : "";
    const isHarmless =
      isGlobal(callee) ||
      (METHODS.test(method) && !callee.object.variable?.units[0]?.definition) ||
      (isGlobal(callee.object, "Math") && method !== "random") ||
      (method === "fill" && callee.object.type === "NewExpression");
    // A function that is handed over may be called at once.
    const hasCallback = node.arguments.some(
      (/** @type {Node} */ argument) =>
        isFunction(argument) || argument.variable?.units[0]?.definition,
    );
    return isHarmless && !hasCallback && childrenOf(node).every(isPure);
  }
  if (
    node.type === "MemberExpression" &&
    (builtinOf(node.object) || node.object.variable?.units[0]?.definition)
  ) {
    return false;
  }
  const isOperator = node.type === "UnaryExpression" && node.operator !== "delete";
  return (isOperator || PLAIN.test(node.type)) && childrenOf(node).every(isPure);
}

module.exports = { isPure };
