// Finds the variables and parameters whose content a unit changes, also through aliases and helpers.
"use strict";
const {
  assignedBy,
  fieldMarkedBy,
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

/** @typedef {import("./units.js").Unit} Unit */

/** @type {WeakMap<Unit, Map<Binding, number>>} */
const known = new WeakMap();

/** @param {Unit} unit @returns {Map<Binding, number>} each with its first line */
function changedBy(unit) {
  if (!known.has(unit)) {
    // A recursive call finds nothing.
    known.set(unit, new Map());
    known.set(unit, changedIn(unit.nodes));
  }
  return /** @type {Map<Binding, number>} */ (known.get(unit));
}

/** @param {Map<Binding, number>} changed @param {Node} param */
const changesParameter = (changed, param) =>
  param?.type !== "RestElement" && targetsOf(param).some(({ binding }) => changed.has(binding));

/** The top-level function that a name stands for. @param {Node} node @returns {Unit | undefined} */
const functionOf = (node) =>
  node?.variable?.units.find((/** @type {Unit} */ unit) => unit.kind === "function");

/** @param {Node} callee @param {number} index */
function changesArgument(callee, index) {
  const unit = functionOf(callee);
  return unit !== undefined && changesParameter(changedBy(unit), unit.definition.params[index]);
}

/** The outermost nodes that pass a test. @param {Node[]} roots @param {(node: Node) => boolean} test */
function outermost(roots, test) {
  /** @type {Node[]} */
  const found = [];
  roots.forEach((root) => walk(root, (node) => !(test(node) && found.push(node))));
  return found;
}

/** What a function returns. @param {Node} code @returns {Node[]} */
const resultsOf = ({ body }) =>
  body.type === "BlockStatement"
    ? outermost([body], (node) => node.type === "ReturnStatement" || isFunction(node)).flatMap(
        (node) => node.argument ?? [],
      )
    : [body];

/** The line at which a class or a function changes its own static fields. @param {Unit} unit */
function changesOwnState(unit) {
  const binding = unit.definition && !unit.replicable ? unit.defines[0].binding : undefined;
  return binding && changedIn(outermost(unit.nodes, isFunction)).get(binding);
}

/** @param {Node[]} roots @returns {Map<Binding, number>} */
function changedIn(roots) {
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
      const index = /^reduce/.test(nameOf(callee) ?? "") ? 1 : 0;
      if (isFunction(callback)) {
        alias(callback.params[index], element(node, callee.object));
      } else if (changesArgument(callback, index)) {
        objects.push(element(node, callee.object));
      } else if (nameOf(callee) === "copy" && callback) {
        objects.push(callback);
      }
    } else if (callee) {
      objects.push(
        ...node.arguments.filter((/** @type {Node} */ _, /** @type {number} */ index) =>
          changesArgument(callee, index),
        ),
      );
    }
    const marked = fieldMarkedBy(node);
    objects.push(...(marked ? [marked.object] : []));
    objects.push(
      ...assignedBy(node).flatMap((target) => (target.variable ? [] : (target.object ?? []))),
    );
  }
  roots.forEach((root) => walk(root, visit));

  /** @param {Node} node @param {number} line @param {boolean} isPart @param {Set<Binding | Unit>} visited */
  function change(node, line, isPart, visited) {
    const binding = node.variable?.binding ?? node.binding;
    const called = functionOf(node.callee);
    if (binding) {
      if (!visited.has(binding)) {
        changed.set(binding, changed.get(binding) ?? line);
        visited.add(binding);
        sources.get(binding)?.forEach((source) => change(source, line, isPart, visited));
        // After `const list = all.list`, a change to the one is a change to the other.
        const init = node.variable && binding.declarations[0]?.parent?.init;
        if (init?.variable || init?.type === "MemberExpression") {
          change(init, line, isPart, visited);
        }
      }
    } else if (called !== undefined) {
      if (!visited.has(called)) {
        visited.add(called);
        resultsOf(called.definition).forEach((result) => change(result, line, isPart, visited));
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

module.exports = { MUTATORS, changedBy, changesOwnState, changesParameter };
