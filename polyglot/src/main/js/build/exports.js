// Reads what a module exports from its source. Where that cannot be done, the module stays whole.
"use strict";
const {
  assignedBy,
  bindsThis,
  contains,
  isFunction,
  isGlobal,
  isMember,
  nameOf,
  targetsOf,
  usesThis,
  walk,
} = require("./syntax.js");

/** @typedef {import("./syntax.js").Node} Node */
/** @typedef {import("./sources.js").File} File */

/**
 * @typedef {object} Exports
 * @property {Map<string, Node>} named for each name its expression, or its specifier
 * @property {Node | null} whole what is assigned to module.exports, unless `named` lists its parts
 * @property {Node[]} stars the statements `export * from`
 * @property {Map<Node, [string, Node][]>} statements those that export, with their names and values
 * @property {boolean} opaque it uses `module` or `exports` in other ways, and is one unit
 */

/** @returns {Exports} */
const none = () => ({
  named: new Map(),
  whole: null,
  stars: [],
  statements: new Map(),
  opaque: false,
});

/** @param {Node} node */
const isModuleExports = (node) => isMember(node, "exports") && isGlobal(node.object, "module");

/** @param {Node} node */
const isOwnExport = (node) =>
  isMember(node) && (isGlobal(node.object, "exports") || isModuleExports(node.object));

/** `require.main === module`, either way round and perhaps negated. @param {Node} node */
const isMainTest = (node) =>
  node.type === "BinaryExpression" &&
  /^[!=]==?$/.test(node.operator) &&
  [node.left, node.right].some((side) => isGlobal(side, "module")) &&
  [node.left, node.right].some(
    (side) => isMember(side, "main") && isGlobal(side.object, "require"),
  );

/** Whether each property can stand alone as an export. @param {Node} node */
const isListOfExports = (node) =>
  node.type === "ObjectExpression" &&
  new Set(node.properties.map(nameOf)).size === node.properties.length &&
  node.properties.every(
    (/** @type {Node} */ property) =>
      property.kind === "init" &&
      nameOf(property) !== undefined &&
      !(isFunction(property.value) && usesThis(property.value)),
  );

/** @param {File} file @returns {Exports} */
function commonExports(file) {
  const found = none();
  const opaque = { ...none(), opaque: true };
  /** @type {Node} */
  let replacement = null;
  for (const statement of file.tree.body) {
    const { operator, left, right } = statement.expression ?? {};
    if (operator === "=" && isModuleExports(left)) {
      if (found.statements.size > 0) {
        return opaque;
      }
      replacement = left;
      found.whole = isListOfExports(right) ? null : right;
      /** @type {[string, Node][]} */
      const parts = found.whole
        ? [["", right]]
        : right.properties.map((/** @type {Node} */ part) => [nameOf(part), part.value]);
      found.statements.set(statement, parts);
      parts.forEach(([name, value]) => found.whole ?? found.named.set(name, value));
    } else if (operator === "=" && isOwnExport(left) && found.whole === null) {
      const name = String(nameOf(left));
      if (isFunction(right) && usesThis(right) && /^[a-z]/.test(name)) {
        return opaque;
      }
      if (!found.named.has(name)) {
        found.named.set(name, right);
        found.statements.set(statement, [[name, right]]);
      }
    }
  }
  /** @param {Node} name a use of `module` or `exports` */
  const isUnderstood = (name) => {
    const object = name.name === "module" ? name.parent : name;
    if (name.name === "exports" ? replacement !== null : !isModuleExports(object)) {
      return isMainTest(name.parent);
    }
    if (object === replacement || found.whole !== null) {
      return object === replacement || !assignedBy(object.parent).includes(object);
    }
    return isOwnExport(object.parent) && found.named.has(String(nameOf(object.parent)));
  };
  const uses = file.globals.filter(({ name }) => name === "module" || name === "exports");
  const hasThis = contains(file.tree, (node) => node.type === "ThisExpression", bindsThis);
  return uses.every(isUnderstood) && !hasThis && !file.isPackage ? found : opaque;
}

/** @param {Node} name an identifier or a string */
const textOf = (name) => name.name ?? name.value;

/** @param {File} file @returns {Exports} */
function moduleExports(file) {
  const found = none();
  for (const statement of file.tree.body) {
    const { declaration } = statement;
    if (statement.type === "ExportDefaultDeclaration") {
      const isNamed = declaration.type.endsWith("Declaration") && declaration.id !== null;
      found.named.set("default", isNamed ? declaration.id : declaration);
      if (!isNamed) {
        declaration.type = declaration.type.replace("Declaration", "Expression");
        found.statements.set(statement, [["default", declaration]]);
      }
    } else if (statement.type === "ExportAllDeclaration") {
      if (statement.exported) {
        found.named.set(textOf(statement.exported), statement);
      } else {
        found.stars.push(statement);
      }
    } else if (statement.type === "ExportNamedDeclaration") {
      for (const specifier of statement.specifiers) {
        found.named.set(textOf(specifier.exported), statement.source ? specifier : specifier.local);
      }
      const declared = declaration ? (declaration.declarations ?? [declaration]) : [];
      for (const identifier of declared.flatMap((/** @type {Node} */ part) => targetsOf(part.id))) {
        found.named.set(identifier.name, identifier);
      }
    }
  }
  return found;
}

/** @param {File} file @returns {Exports} */
function exportsOf(file) {
  if (file.format === "json") {
    const [statement] = file.tree.body;
    const whole = statement.expression;
    return { ...none(), whole, statements: new Map([[statement, [["", whole]]]]) };
  }
  return file.format === "module" ? moduleExports(file) : commonExports(file);
}

/** The exports that a CommonJS module assigns again after it has made them. @param {File} file @param {Exports} found */
function reassignedExports(file, found) {
  const names = new Set();
  walk(file.tree, (node) => {
    if (!found.statements.has(node.parent) || node.parent.expression !== node) {
      assignedBy(node)
        .filter(isOwnExport)
        .forEach((target) => names.add(nameOf(target)));
    }
  });
  return names;
}

module.exports = { exportsOf, isMainTest, isModuleExports, isOwnExport, reassignedExports, textOf };
