// Finds the declaration of each name. An identifier's `binding` is null if the script has none.
"use strict";
const { assignedBy, childrenOf, isClass, isFunction, targetsOf } = require("./syntax.js");

/** @typedef {import("./syntax.js").Node} Node */

class Binding {
  /** The identifiers that declare it. @type {Node[]} */
  declarations = [];
  /** The assignments, updates and loops that change it. @type {Node[]} */
  writes = [];
  /** A function uses it other than the one that declares it. */
  captured = false;
  /** Somewhere it is the whole argument of secret(). */
  named = false;
  /** @type {import("./program.js").Variable | undefined} */
  variable;
  /** It is declared at the top of a module whose units may part. */
  topLevel = false;

  /**
   * @param {string} name
   * @param {string} kind var, let, const, function, class, param, import, arguments, or self for
   *     the name of a function or class expression
   * @param {Node} owner the function or program that declares it
   */
  constructor(name, kind, owner) {
    this.name = name;
    this.kind = kind;
    this.owner = owner;
  }

  get reassigned() {
    return this.writes.length > 0 || this.declarations.length > 1;
  }
}

class Scope {
  /** @type {Map<string, Binding>} */
  bindings = new Map();

  /** @param {Scope | null} outer @param {Node} owner @param {boolean} holdsVars */
  constructor(outer, owner, holdsVars) {
    this.outer = outer;
    this.owner = owner;
    /** @type {Scope} */
    this.vars = holdsVars || outer === null ? this : outer.vars;
  }

  /** @param {Node} identifier @param {string} kind */
  declare(identifier, kind) {
    const binding =
      this.bindings.get(identifier.name) ?? new Binding(identifier.name, kind, this.owner);
    binding.kind = kind === "var" && binding.kind === "function" ? kind : binding.kind;
    binding.declarations.push(identifier);
    this.bindings.set(identifier.name, binding);
    identifier.binding = binding;
  }

  /** @param {string} name @returns {Binding | null} */
  find(name) {
    return this.bindings.get(name) ?? this.outer?.find(name) ?? null;
  }
}

const BLOCKS =
  /^(BlockStatement|CatchClause|ForStatement|ForInStatement|ForOfStatement|SwitchStatement)$/;

/** @param {Node} node @param {Node} parent */
function isReference(node, parent) {
  if (parent.type === "MemberExpression") {
    return parent.object === node || parent.computed;
  }
  if (parent.type === "ExportSpecifier") {
    return parent.local === node && !parent.parent.source;
  }
  const isName = /^(MetaProperty|ImportSpecifier|ExportAllDeclaration)$/.test(parent.type);
  return !isName && parent.label !== node && (parent.key !== node || parent.computed);
}

/** Declares what a node declares, and returns the scope of its children. @param {Node} node @param {Scope} scope */
function enter(node, scope) {
  if (node.type === "VariableDeclaration") {
    for (const declarator of node.declarations) {
      const home = node.kind === "var" ? scope.vars : scope;
      targetsOf(declarator.id).forEach((identifier) => home.declare(identifier, node.kind));
    }
  } else if (/^Import\w*Specifier$/.test(node.type)) {
    scope.declare(node.local, "import");
  } else if ((isFunction(node) || isClass(node)) && node.id) {
    const isDeclaration = node.type.endsWith("Declaration");
    scope = isDeclaration ? scope : new Scope(scope, scope.owner, false);
    scope.declare(node.id, !isDeclaration ? "self" : isClass(node) ? "class" : "function");
  }
  if (isFunction(node) || node.type === "StaticBlock" || node.type === "PropertyDefinition") {
    const inner = new Scope(scope, node, true);
    for (const identifier of (node.params ?? []).flatMap(targetsOf)) {
      inner.declare(identifier, "param");
    }
    if (
      node.params &&
      node.type !== "ArrowFunctionExpression" &&
      !inner.bindings.has("arguments")
    ) {
      inner.bindings.set("arguments", new Binding("arguments", "arguments", node));
    }
    return inner;
  }
  if (!BLOCKS.test(node.type) || (isFunction(node.parent) && node.parent.params.every(isSimple))) {
    return scope;
  }
  const inner = new Scope(scope, scope.owner, false);
  targetsOf(node.param).forEach((identifier) => inner.declare(identifier, "let"));
  return inner;
}

/** @param {Node} parameter */
const isSimple = (parameter) => parameter.type === "Identifier";

/** @param {Node} program @returns {{top: Map<string, Binding>, globals: Node[]}} */
function resolveNames(program) {
  /** @type {[Node, Scope][]} */
  const references = [];
  /** @type {Node[]} */
  const writers = [];
  const top = new Scope(null, program, true);

  /** @param {Node} node @param {Scope} scope */
  function visit(node, scope) {
    if (node.type === "Property" && node.key === node.value) {
      node.key = { ...node.key };
    }
    if (
      node.type === "Identifier" &&
      node.binding === undefined &&
      isReference(node, node.parent)
    ) {
      references.push([node, scope]);
    }
    if (assignedBy(node).length > 0) {
      writers.push(node);
    }
    const inner = enter(node, scope);
    for (const child of childrenOf(node)) {
      child.parent = node;
      visit(child, child === node.discriminant ? scope : inner);
    }
  }
  visit(program, top);

  for (const [identifier, scope] of references) {
    const binding = (identifier.binding = scope.find(identifier.name));
    if (binding !== null && binding.owner !== scope.owner) {
      binding.captured = true;
    }
  }
  for (const writer of writers) {
    assignedBy(writer).forEach((target) => target.binding?.writes.push(writer));
  }
  const globals = references.map(([node]) => node).filter((node) => node.binding === null);
  return { top: top.bindings, globals };
}

module.exports = { Binding, isSimple, resolveNames };
