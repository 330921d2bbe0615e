// Keeps the work on marks out of loops.
"use strict";
const { T } = require("./context.js");
const { PUBLIC, SECRET, join } = require("./labels.js");

/** @typedef {import("../syntax.js").Node} Node */
/** @typedef {import("./context.js").Context} Context */
/** @typedef {{node: Node, before: string}} Loop `before` is code that runs before it */

/** Whether each turn of a loop runs a statement. @param {Node} statement @param {Node} loop */
function isUnconditional(statement, loop) {
  /** @type {Node[]} */
  const siblings = loop.body.type === "BlockStatement" ? loop.body.body : [loop.body];
  const index = siblings.indexOf(statement);
  /** @param {Node} node */
  const isStraight = (node) => /^(VariableDeclaration|ExpressionStatement)$/.test(node.type);
  return index >= 0 && siblings.slice(0, index).every(isStraight);
}

/** @param {import("../scopes.js").Binding | null | undefined} binding @param {Node} loop */
const isSetBefore = (binding, loop) =>
  !!binding &&
  !binding.variable &&
  !binding.reassigned &&
  binding.declarations[0]?.end <= loop.start &&
  !binding.captured;

/**
 * The label of a field. A loop over a list looks for the list's mark only when it may have changed.
 * @param {Context} c @param {import("./labels.js").Value} object
 * @param {import("./labels.js").Value} key @param {Node} at
 */
function fieldLabel(c, object, key, at) {
  const test = `${T}.has(${object.code}, ${key.code})`;
  if (
    c.routine.loops.length === 0 ||
    !at.computed ||
    !at.object?.binding ||
    object.label === SECRET
  ) {
    return test;
  }
  const [clean, epoch] = [c.fresh(), c.fresh()];
  c.routine.locals.push(`${clean} = null`, `${epoch} = -1`);
  const isKnown = `${object.code} === ${clean} && ${epoch} === ${T}.heap.epoch`;
  const remember = `(${clean} = ${object.code}, ${epoch} = ${T}.heap.epoch, false)`;
  return `(!(${isKnown}) && (${T}.isClean(${object.code}) ? ${remember} : ${test}))`;
}

/**
 * Marks a list before a loop that is sure to store secrets in it. The store keeps its own check, but
 * as that never fires, the compiler leaves the call, and all that it may change, out of the loop.
 * @param {Context} c @param {Node} target a member that is assigned
 * @param {string} label of what is stored @param {string} last the site's last marked object
 */
function hoistMark(c, target, label, last) {
  let statement = target.parent?.parent;
  /** The outermost loop before which each label is known. @type {Map<string, Loop>} */
  const found = new Map();
  for (const loop of c.routine.loops.toReversed()) {
    const terms = label.split(" || ");
    const known = join(
      ...terms.filter((term) => term === SECRET || isSetBefore(c.tracked.ownerOf(term), loop.node)),
    );
    if (
      known === PUBLIC ||
      !isSetBefore(target.object?.binding, loop.node) ||
      !isUnconditional(statement, loop.node)
    ) {
      break;
    }
    found.set(known, loop);
    statement = loop.node;
  }
  for (const [known, loop] of target.computed ? found : []) {
    const { name } = target.object;
    loop.before += `if (${name} !== ${last} && (${known})) ${last} = ${T}.storeInList(${name});`;
  }
}

module.exports = { fieldLabel, hoistMark };
