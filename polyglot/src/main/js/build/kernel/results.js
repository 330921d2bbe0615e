// The labels that a kernel's syntax settles. To take a public value for a secret would stop an
// honest program, so these answers are yes only where labelled code would always agree.
"use strict";
const { walk } = require("../syntax.js");
const { isConstant, isMathFunction } = require("./forms.js");

/** @typedef {import("../syntax.js").Node} Node */
/** @typedef {import("../side.js").Side} Side */

/** @param {Side} side @param {Node} root */
function isSurelySecret(side, root) {
  /** The locals that are being checked. @type {Set<unknown>} */
  const assumed = new Set();

  /** @param {import("../scopes.js").Binding | null} binding */
  function holdsSecrets(binding) {
    if (binding === null || !/^(let|const)$/.test(binding.kind) || assumed.has(binding)) {
      return assumed.has(binding);
    }
    const { init, parent } = binding.declarations[0].parent;
    assumed.add(binding);
    const holds =
      isSecret(parent.parent.left === parent ? parent.parent.right : init) &&
      binding.writes.every((write) => isSecret(write));
    assumed.delete(binding);
    return holds;
  }

  /** @param {Node} node @returns {boolean} */
  function isSecret(node) {
    if (node?.variable) {
      return side.isSecret(node.variable);
    }
    switch (node?.type) {
      case "Identifier":
        return holdsSecrets(node.binding);
      case "MemberExpression":
        return isSecret(node.object);
      case "UnaryExpression":
      case "UpdateExpression":
        return isSecret(node.argument);
      case "AssignmentExpression":
      case "BinaryExpression":
        return isSecret(node.right) || (node.operator !== "=" && isSecret(node.left));
      case "ConditionalExpression":
        return isSecret(node.test) || (isSecret(node.consequent) && isSecret(node.alternate));
      case "CallExpression":
        return (
          node.api === "secret" || (isMathFunction(node.callee) && node.arguments.some(isSecret))
        );
      default:
        return false;
    }
  }
  return isSecret(root);
}

/** The label of all of a function's results, if they have one. @param {Side} side @param {Node} code */
function resultOf(side, code) {
  /** Null stands for no value. @type {Node[]} */
  const results = code.expression ? [code.body] : [];
  walk(code.body, (node) => void (node.type === "ReturnStatement" && results.push(node.argument)));
  if (!code.expression && code.body.body.at(-1)?.type !== "ReturnStatement") {
    results.push(null);
  }
  /** @param {Node} node */
  const isPublic = (node) =>
    node === null || node.api === "declassify" || node.type === "Literal" || isConstant(node);
  if (results.every(isPublic)) {
    return "public";
  }
  return results.every((node) => isSurelySecret(side, node)) ? "secret" : null;
}

module.exports = { isSurelySecret, resultOf };
