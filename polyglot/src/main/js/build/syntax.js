// Small questions about acorn's syntax trees.
"use strict";

/**
 * A node of ESTree. The front end adds `parent`, `binding` (scopes.js), and `variable`, `api`,
 * `text` and `loads` (links.js). A node that it makes up has `pieces`: its source, as text and nodes.
 * @typedef {any} Node
 */

const NOT_CHILDREN = new Set([
  "parent",
  "binding",
  "variable",
  "loads",
  "loc",
  "pieces",
  "children",
]);

/** In source order. @param {Node} node @returns {Node[]} */
function childrenOf(node) {
  return (node.children ??= findChildren(node));
}

/** @param {Node} node @returns {Node[]} */
function findChildren(node) {
  const children = [];
  for (const key in node) {
    const value = node[key];
    if (typeof value === "object" && value !== null && !NOT_CHILDREN.has(key)) {
      if (Array.isArray(value)) {
        value.forEach((child) => child !== null && children.push(child));
      } else if (typeof value.type === "string") {
        children.push(value);
      }
    }
  }
  // Acorn adds the fields of these in another order.
  const isMixed =
    node.type === "TemplateLiteral" ||
    node.type === "SwitchCase" ||
    node.type === "LabeledStatement";
  return isMixed ? children.sort((left, right) => left.start - right.start) : children;
}

/** @param {Node} node @param {(node: Node) => boolean | void} visit returns false to skip the children */
function walk(node, visit) {
  if (visit(node) !== false) {
    childrenOf(node).forEach((child) => walk(child, visit));
  }
}

/** @param {Node} node @param {(node: Node) => boolean} test @param {(node: Node) => boolean} [skips] */
function contains(node, test, skips) {
  let found = false;
  walk(node, (inner) => {
    found ||= test(inner);
    return !found && !skips?.(inner);
  });
  return found;
}

/** @param {Node} node */
const isFunction = (node) =>
  /^(FunctionDeclaration|FunctionExpression|ArrowFunctionExpression)$/.test(node?.type);

/** @param {Node} node */
const isClass = (node) => node?.type === "ClassDeclaration" || node?.type === "ClassExpression";

/** Whether `this` means something else in it. @param {Node} node */
const bindsThis = (node) =>
  node.type === "ClassBody" || (isFunction(node) && node.type !== "ArrowFunctionExpression");

/** Whether a function's own `this` is used. @param {Node} code */
const usesThis = (code) =>
  [...code.params, code.body].some((part) =>
    contains(part, (node) => node.type === "ThisExpression" || node.type === "Super", bindsThis),
  );

/** The name of a member, a property or a class element, if the source gives it. @param {Node} node @returns {string | undefined} */
function nameOf(node) {
  const key = node.type === "MemberExpression" ? node.property : node.key;
  if (key?.type === "Literal") {
    return String(key.value);
  }
  if (key === undefined || node.computed) {
    return undefined;
  }
  return key.type === "PrivateIdentifier" ? `#${key.name}` : key.name;
}

/** @param {Node} node @param {string} [name] */
const isMember = (node, name) =>
  node?.type === "MemberExpression" &&
  nameOf(node) !== undefined &&
  (name ?? nameOf(node)) === nameOf(node);

/** Whether it is a name that the script does not declare. @param {Node} node @param {string} [name] */
const isGlobal = (node, name) =>
  node?.type === "Identifier" && node.binding === null && (name ?? node.name) === node.name;

/** The identifiers and members that a pattern assigns. @param {Node} pattern @returns {Node[]} */
function targetsOf(pattern) {
  switch (pattern?.type) {
    case undefined:
      return [];
    case "ObjectPattern":
      return pattern.properties.flatMap((/** @type {Node} */ part) =>
        targetsOf(part.value ?? part),
      );
    case "ArrayPattern":
      return pattern.elements.flatMap(targetsOf);
    case "AssignmentPattern":
      return targetsOf(pattern.left);
    case "RestElement":
      return targetsOf(pattern.argument);
    default:
      return [pattern];
  }
}

/** What a node assigns or deletes, other than by declaring it. @param {Node} node @returns {Node[]} */
function assignedBy(node) {
  switch (node.type) {
    case "AssignmentExpression":
      return targetsOf(node.left);
    case "ForInStatement":
    case "ForOfStatement":
      return node.left.type === "VariableDeclaration" ? [] : targetsOf(node.left);
    case "UpdateExpression":
      return [node.argument];
    case "UnaryExpression":
      return node.operator === "delete" ? [node.argument] : [];
    default:
      return [];
  }
}

/** In the statement `secret(a.b);`, the member that becomes secret. @param {Node} node @returns {Node | undefined} */
function fieldMarkedBy(node) {
  const [field] =
    node.api === "secret" && node.parent.type === "ExpressionStatement" ? node.arguments : [];
  return field?.type === "MemberExpression" && !field.variable ? field : undefined;
}

/** @param {Node} node @returns {number} */
const lineOf = (node) => node.loc.start.line;

/** A node that the source does not have, at the place of one that it has. @param {Node} at @param {object} fields @returns {Node} */
const madeUp = (at, fields) => ({ start: at.start, end: at.end, loc: at.loc, ...fields });

module.exports = {
  assignedBy,
  bindsThis,
  childrenOf,
  contains,
  fieldMarkedBy,
  isClass,
  isFunction,
  isGlobal,
  isMember,
  lineOf,
  madeUp,
  nameOf,
  targetsOf,
  usesThis,
  walk,
};
