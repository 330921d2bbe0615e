// Finds the variables and parameters whose content a unit changes, also through local aliases.
"use strict";
const {
  assignedBy,
  isFunction,
  isGlobal,
  lineOf,
  nameOf,
  targetsOf,
  walk,
} = require("./syntax.js");

/** @typedef {import("./syntax.js").Node} Node */
/** @typedef {import("./scopes.js").Binding} Binding */

const MUTATORS =
  /^(add|assign|clear|copyWithin|defineProperty|delete|fill|pop|push|reverse|set|shift|sort|splice|unshift|update|(set|write)[A-Z]\w*)$/;
/** These give an element of their receiver, or its elements in another list. */
const ELEMENTS = /^(at|entries|filter|find|findLast|get|pop|shift|slice|values)$/;
/** These give a list of their own, which may be changed freely. */
const FRESH = /^(entries|filter|slice|values)$/;

/** @param {import("./units.js").Unit} unit @returns {Map<Binding, number>} each with its first line */
function changedBy(unit) {
  /** What each local may be, or be a part of. @type {Map<Binding, Node[]>} */
  const sources = new Map();
  /** @param {Node} pattern @param {Node} source */
  const alias = (pattern, source) => {
    for (const { binding, variable } of targetsOf(pattern)) {
      if (binding && !variable) {
        sources.set(binding, [...(sources.get(binding) ?? []), source]);
      }
    }
  };
  /** @param {Node} at @param {Node} object */
  const element = (at, object) => ({ type: "MemberExpression", object, loc: at.loc });
  /** @type {Node[]} */
  const objects = [];
  /** @type {Map<Binding, number>} */
  const changed = new Map();

  /** @param {Node} node */
  function visit(node) {
    const { callee } = node;
    if (node.type === "VariableDeclarator" && node.init) {
      alias(node.id, node.id.type === "Identifier" ? node.init : element(node, node.init));
    } else if (node.type === "AssignmentExpression") {
      alias(node.left, node.right);
    } else if (node.type === "ForOfStatement") {
      alias(node.left.declarations?.[0].id ?? node.left, element(node, node.right));
    } else if (callee?.type === "MemberExpression" && !callee.variable) {
      const isStatic = isGlobal(callee.object, "Object");
      const object = isStatic ? node.arguments[0] : callee.object;
      // A method of a class or a library that happens to be called `add` changes no variable.
      if (
        MUTATORS.test(nameOf(callee) ?? "") &&
        object &&
        (object.variable?.units[0]?.kind ?? "statement") === "statement"
      ) {
        objects.push(object);
      }
      const [callback] = node.arguments;
      if (isFunction(callback)) {
        alias(
          callback.params[/^reduce/.test(nameOf(callee) ?? "") ? 1 : 0],
          element(node, callee.object),
        );
      }
    }
    objects.push(
      ...assignedBy(node).flatMap((target) => (target.variable ? [] : (target.object ?? []))),
    );
  }
  unit.nodes.forEach((root) => walk(root, visit));

  /** @param {Node} node @param {number} line @param {boolean} isPart @param {Set<Binding>} visited */
  function change(node, line, isPart, visited) {
    const binding = node.variable?.binding ?? node.binding;
    if (binding) {
      if (!visited.has(binding)) {
        changed.set(binding, changed.get(binding) ?? line);
        visited.add(binding);
        sources.get(binding)?.forEach((source) => change(source, line, isPart, visited));
      }
    } else if (node.type === "MemberExpression") {
      change(node.object, line, true, visited);
    } else if (node.callee?.type === "MemberExpression") {
      const method = nameOf(node.callee) ?? "";
      if (ELEMENTS.test(method) && (isPart || !FRESH.test(method))) {
        const isStatic = isGlobal(node.callee.object, "Object") && node.arguments.length > 0;
        change(isStatic ? node.arguments[0] : node.callee.object, line, true, visited);
      }
    } else if (/^(Chain|Conditional|Logical|Assignment)Expression$/.test(node.type)) {
      const branches = [node.expression, node.consequent, node.alternate, node.left, node.right];
      branches.forEach((branch) => branch && change(branch, line, isPart, visited));
    }
  }
  objects.forEach((object) => change(object, lineOf(object), false, new Set()));
  return changed;
}

module.exports = { MUTATORS, changedBy };
