// The constructs that the tracker cannot follow, or that the enclave cannot run.
"use strict";
const { hostOnly } = require("../runtime/node/names.js");
const { builtinOf } = require("./program.js");
const { assignedBy, isFunction, isGlobal, isMember, lineOf, nameOf, walk } = require("./syntax.js");

/** @typedef {import("./syntax.js").Node} Node */

const MOVE = "Move it to a function that touches no secret.";
const UNTRACKED = ["eval", "FinalizationRegistry", "Promise", "Proxy"];

/** Such as "setTimeout", "console.time" or "fs.writeFileSync". @param {Node} node */
function libraryName(node) {
  if (isGlobal(node)) {
    return node.name;
  }
  if (isMember(node)) {
    return `${isGlobal(node.object) ? node.object.name : builtinOf(node.object)}.${nameOf(node)}`;
  }
  const declarer = node.binding?.declarations[0]?.parent;
  if (declarer === undefined || node.binding.declarations[0] === node) {
    return "";
  }
  const isPicked = declarer.type === "Property";
  const source = isPicked ? declarer.parent.parent.init : declarer.init?.object;
  return builtinOf(source)
    ? `${builtinOf(source)}.${nameOf(isPicked ? declarer : declarer.init)}`
    : "";
}

/** @param {Node} node @returns {Node} */
const rootOf = (node) =>
  node.type === "MemberExpression" && !node.variable ? rootOf(node.object) : node;

/** A path from a global, such as "console.log". @param {Node} node @returns {string} */
const pathOf = (node) =>
  (isMember(node) ? `${pathOf(node.object)}.${nameOf(node)}` : String(node.name)).replace(
    /^global(This)?\./,
    "",
  );

/** The globals and the members of builtins that a unit assigns. @param {import("./units.js").Unit} unit */
function globalsChangedBy(unit) {
  /** @type {string[]} */
  const paths = [];
  for (const root of unit.file.isPackage ? [] : unit.nodes) {
    walk(root, (node) => {
      paths.push(
        ...assignedBy(node)
          .filter((target) => !target.variable && isGlobal(rootOf(target)))
          .map(pathOf),
      );
    });
  }
  return paths.filter((path) => path !== "process.exitCode");
}

/** The enclave's globals are its own, and its builtins are frozen. @param {import("./units.js").Unit} unit @param {string[]} changed */
function usesOfChangedGlobals(unit, changed) {
  const isSkipped =
    changed.length === 0 || unit.file.isPackage || globalsChangedBy(unit).length > 0;
  /** @type {Map<string, number>} */
  const lines = new Map();
  /** @param {Node} node @param {string} path */
  const uses = (node, path) =>
    path.includes(".prototype.")
      ? isMember(node) && path.endsWith(`.prototype.${nameOf(node)}`)
      : isGlobal(rootOf(node)) && pathOf(node) === path;
  for (const root of isSkipped ? [] : unit.nodes) {
    walk(root, (node) => {
      const path = changed.find((candidate) => uses(node, candidate));
      if (path !== undefined && !lines.has(path)) {
        lines.set(path, lineOf(node));
      }
    });
  }
  return [...lines].map(([path, line]) => ({
    line,
    what: `${path} is assigned elsewhere, which the enclave would not see`,
    fix: "Use a variable or a function of the module instead.",
  }));
}

/** @param {Node} target */
function describeAssignment(target) {
  const root = rootOf(target);
  if (!isGlobal(root) || root.name === "process") {
    return undefined;
  }
  return root === target || root.name.startsWith("global")
    ? ["a global variable is assigned, which the other side would not see", "Declare it with let."]
    : [`the builtin ${root.name} is changed`, "Write a function of your own."];
}

/** @param {Node} node @param {boolean} nested whether it is in a function @returns {string[] | undefined} */
function describe(node, nested) {
  const name = libraryName(node);
  if (node.async === true) {
    return [
      "an async function cannot be tracked",
      "Await outside, and call a plain function that uses the secret.",
    ];
  }
  if (node.type === "WithStatement") {
    return ["a with statement cannot be tracked", "Name the object at each use."];
  }
  if (node.type === "ReturnStatement" && !nested) {
    return ["a return ends the module", MOVE];
  }
  if (UNTRACKED.includes(name) || (name === "Function" && node.parent.callee === node)) {
    return [`${name} cannot be tracked`, MOVE];
  }
  if (hostOnly.includes(name)) {
    return [`${name} works only on the host`, MOVE];
  }
  return assignedBy(node).map(describeAssignment).find(Boolean);
}

/** @param {import("./units.js").Unit} unit @returns {{line: number, what: string, fix: string}[]} */
function unsupportedIn(unit) {
  /** @type {{line: number, what: string, fix: string}[]} */
  const found = [];
  /** @param {Node} root @param {boolean} nested */
  const search = (root, nested) =>
    walk(root, (node) => {
      if (isFunction(node) && !nested) {
        search(node, true);
        return false;
      }
      const [what, fix] = describe(node, nested) ?? [];
      if (
        what !== undefined &&
        !found.some((other) => other.what === what && other.line === lineOf(node))
      ) {
        found.push({ line: lineOf(node), what, fix });
      }
      return !node.isImport && node.text === undefined;
    });
  if (unit.kind !== "link") {
    unit.nodes.forEach((root) => search(root, false));
  }
  return found;
}

module.exports = { globalsChangedBy, unsupportedIn, usesOfChangedGlobals };
