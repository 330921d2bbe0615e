// Prints a unit as it was written, but without comments and with its imports resolved.
"use strict";
const { SIGN } = require("../runtime/bundle.js");
const { breaksIn, onLine } = require("./lines.js");
const { childrenOf, lineOf } = require("./syntax.js");

/** @typedef {import("./syntax.js").Node} Node */
/** @typedef {import("./sources.js").File} File */

/** @param {File[]} [files] */
const loadAll = (files = []) => files.map((file) => `${SIGN}c.load(${file.id})`);

/** @param {File} file @param {number} start @param {number} end */
function source({ text, comments }, start, end) {
  let [low, high] = [0, comments.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = comments[middle].start < start ? [middle + 1, high] : [low, middle];
  }
  let result = "";
  for (; low < comments.length && comments[low].end <= end; low++) {
    const comment = comments[low];
    result += text.slice(start, comment.start);
    result += "\n".repeat(breaksIn(text.slice(comment.start, comment.end))) || " ";
    start = comment.end;
  }
  return result + text.slice(start, end);
}

/** @param {import("./side.js").Side} side @param {File} file @param {Node} root */
function verbatim(side, file, root) {
  /** @param {Node} node @returns {string} */
  function print(node) {
    if (node.isImport) {
      return `{} = (${[...loadAll(node.loads), 0]})`;
    }
    if (node.text !== undefined) {
      return node.parent?.type === "NewExpression" ? `(${node.text})` : node.text;
    }
    if (node.variable) {
      return use(node);
    }
    if (node.pieces) {
      return node.pieces
        .map((/** @type {Node} */ piece) => (typeof piece === "string" ? piece : print(piece)))
        .join("");
    }
    if (node.type === "Property" && node.shorthand) {
      return `${node.key.name}: ${print(node.value)}`;
    }
    let at = node.start;
    let result = "";
    const { parent } = node;
    const isHandler =
      parent?.finalizer === node || (parent?.type === "CatchClause" && parent.body === node);
    if (isHandler && side.mayExit) {
      result = `{${SIGN}c.proceed();`;
      at++;
    }
    for (const child of childrenOf(node)) {
      result += source(file, at, child.start) + print(child);
      at = child.end;
    }
    return result + source(file, at, node.end);
  }

  /** @param {Node} node */
  function use(node) {
    const code = side.codeOf(node);
    const { parent } = node;
    if (node.loads?.length > 0) {
      // Without a bracket in front, which would continue a line that has no semicolon.
      const loaded = `${SIGN}c.same((${[...loadAll(node.loads), code]}))`;
      const isTarget = parent.left === node || parent.type === "UpdateExpression";
      const base = `${SIGN}c.same((${[...loadAll(node.loads), `${SIGN}v`]})).v${node.variable.id}`;
      let outer = node;
      while (outer.parent.object === outer) {
        outer = outer.parent;
      }
      return outer.parent.type === "NewExpression" && outer.parent.callee === outer
        ? `(${loaded})`
        : isTarget
          ? base
          : loaded;
    }
    // A function that is imported by name is called without a receiver.
    const isCalled = parent?.type === "CallExpression" && parent.callee === node;
    return isCalled && !side.isDirect(node) ? `${SIGN}c.same(${code})` : code;
  }

  return `${onLine(lineOf(root))}${print(root)};`;
}

module.exports = { loadAll, verbatim };
