// Cuts a module into units. Imports and exports become links and ordinary declarations.
"use strict";
const { SIGN } = require("../runtime/bundle.js");
const { isMainTest } = require("./exports.js");
const { importedName } = require("./links.js");
const { Binding } = require("./scopes.js");
const { isFunction, isGlobal, isMember, lineOf, madeUp, targetsOf, walk } = require("./syntax.js");

/** @typedef {import("./syntax.js").Node} Node */
/** @typedef {import("./sources.js").File} File */
/** @typedef {import("./program.js").Variable} Variable */

class Unit {
  id = -1;
  /** @type {"function" | "class" | "statement" | "link"} */
  kind = "statement";
  /** @type {Variable[]} */
  defines = [];
  /** The function or class that it defines. @type {Node} */
  definition = null;
  /** It defines a value that holds only code and constants, so each side may have its own. */
  replicable = false;
  /** The line that trusts it by hand. */
  marked = 0;

  /** @param {File} file @param {Node} at its place in the source @param {Node[]} nodes its statements */
  constructor(file, at, nodes) {
    this.file = file;
    this.nodes = nodes;
    this.start = at.start;
    this.end = at.end;
    this.line = lineOf(at);
    /** @type {number} */
    this.endLine = at.loc.end.line;
    /** The modules that must have run before it. @type {File[]} */
    this.loads = [];
  }
}

/** @param {Node} at @param {string} kind @param {Node} declarator */
function declaration(at, kind, declarator) {
  const pieces = [`${kind} `, declarator, ";"];
  const node = madeUp(at, {
    type: "VariableDeclaration",
    kind,
    declarations: [declarator],
    pieces,
  });
  declarator.parent = node;
  return node;
}

/** @param {Node} at @param {Binding} binding @param {Node} init @param {string} [kind] */
function declare(at, binding, init, kind = "let") {
  const id = madeUp(at, {
    type: "Identifier",
    name: binding.name,
    binding,
    pieces: [binding.name],
  });
  const property = init.parent?.type === "Property" ? init.parent : null;
  const key = JSON.stringify(binding.variable?.name ?? "");
  // A function takes its name from its property, and a method is no expression without it.
  const value = isFunction(init) && property ? ["{", property, `}[${key}]`] : ["(0, ", init, ")"];
  const declarator = madeUp(at, {
    type: "VariableDeclarator",
    id,
    init,
    pieces: [id, " = ", ...value],
  });
  id.parent = declarator;
  binding.declarations = [id];
  return declaration(at, kind, declarator);
}

/** An expression that is public, and the same in tracked code. @param {Node} at @param {string} text */
const given = (at, text) => madeUp(at, { type: "Given", text, pieces: [text] });

/** @param {Node} at @param {Variable} variable */
const reference = (at, variable) => madeUp(at, { type: "Reference", variable });

/** @param {Node} object @param {string} name */
function member(object, name) {
  const property = madeUp(object, { type: "Literal", value: name });
  const pieces = [object, `[${JSON.stringify(name)}]`];
  return madeUp(object, { type: "MemberExpression", object, property, computed: true, pieces });
}

class Cutter {
  /** @type {Unit[]} */
  units = [];

  /** @param {File} file @param {import("./program.js").Program} program */
  constructor(file, program) {
    this.file = file;
    this.program = program;
    this.links = program.links;
    this.exports = program.links.exportsOf(file);
    if (this.exports.opaque) {
      this.#whole();
    } else {
      file.tree.body.forEach((/** @type {Node} */ statement) => this.#statement(statement));
    }
  }

  /** @param {Node} at @param {Node[]} nodes */
  #add(at, nodes) {
    const unit = new Unit(this.file, at, nodes);
    this.units.push(unit);
    return unit;
  }

  /** @param {Node} at @param {Node[]} [nodes] */
  #link(at, nodes = []) {
    const unit = this.#add(at, nodes);
    unit.kind = "link";
    unit.loads = loadsOf(this.file, at);
  }

  /** One unit, which runs the module as Node does and keeps its exports in a variable. */
  #whole() {
    const { file } = this;
    const at = file.tree;
    const [exports, module] = ["exports", "module"].map((name) => {
      const binding = new Binding(name, "var", at);
      binding.writes.push(at);
      file.globals.filter((node) => node.name === name).forEach((node) => (node.binding = binding));
      return binding;
    });
    const variable = /** @type {Variable} */ (this.links.valueOf(file)?.variable);
    const moduleName = madeUp(at, {
      type: "Identifier",
      name: "module",
      binding: module,
      pieces: ["module"],
    });
    const unit = this.#add(at, [
      declare(at, exports, given(at, "this"), "var"),
      declare(at, module, given(at, "{exports: this}"), "var"),
      ...at.body.filter((/** @type {Node} */ node) => !node.directive),
      declare(at, variable.binding, member(moduleName, "exports")),
    ]);
    unit.replicable = file.isPackage;
  }

  /** @param {Node} statement */
  #statement(statement) {
    const parts = this.exports.statements.get(statement);
    if (parts !== undefined) {
      parts.forEach(([name, value]) => this.#export(statement, name, value, parts.length > 1));
    } else if (statement.type === "ImportDeclaration") {
      this.#import(statement);
    } else if (statement.type.startsWith("Export")) {
      if (statement.declaration) {
        this.#plain(statement.declaration, statement);
      } else {
        this.#link(statement);
      }
    } else if (this.#isMainBlock(statement)) {
      if (this.file.id === 0) {
        statement.consequent.body.forEach((/** @type {Node} */ inner) => this.#statement(inner));
      }
    } else if (!statement.directive && statement.type !== "EmptyStatement") {
      this.#plain(statement, statement);
    }
  }

  /** Whether it is `if (require.main === module) {}`, and its names can join the module's. @param {Node} node */
  #isMainBlock(node) {
    const { file } = this;
    if (node.type !== "IfStatement" || !isMainTest(node.test) || node.test.operator[0] !== "=") {
      return false;
    }
    if (node.alternate || node.consequent.type !== "BlockStatement") {
      return false;
    }
    /** @type {Binding[]} */
    const bindings = node.consequent.body
      .flatMap((/** @type {Node} */ inner) =>
        inner.kind === "var" ? [] : (inner.declarations ?? [inner]),
      )
      .flatMap((/** @type {Node} */ declarer) => targetsOf(declarer.id))
      .map((/** @type {Node} */ name) => name.binding);
    if (
      bindings.some(
        ({ name }) => file.top.has(name) || file.globals.some((other) => other.name === name),
      )
    ) {
      return false;
    }
    for (const binding of bindings) {
      binding.topLevel = true;
      file.top.set(binding.name, binding);
    }
    return true;
  }

  /** @param {Node} statement @param {string} name @param {Node} value @param {boolean} isPart */
  #export(statement, name, value, isPart) {
    const { file, links } = this;
    const at = isPart ? value.parent : statement;
    const meaning = name === "" ? links.valueOf(file) : links.exportOf(file, name);
    const holder = links.holders.get(value);
    if (holder !== undefined && meaning?.variable === holder) {
      this.#add(at, [declare(at, holder.binding, value)]);
    } else {
      this.#link(at);
    }
  }

  /** @param {Node} statement */
  #import(statement) {
    const { file, links } = this;
    const { builtin, file: from } = file.targets.get(statement) ?? {};
    /** @type {Node[]} */
    const nodes = [];
    for (const specifier of statement.specifiers) {
      const name = importedName(specifier);
      const { binding } = specifier.local;
      const whole = from && from.format !== "module" ? links.valueOf(from)?.variable : undefined;
      if (links.imported(file, statement, name) !== undefined) {
        continue;
      }
      if (builtin === undefined && whole === undefined) {
        const what = `the module ${statement.source.value} does not export ${name}`;
        this.program.report(file, specifier, what, "Check the name.");
        continue;
      }
      const source = whole
        ? reference(specifier, whole)
        : given(specifier, `${SIGN}c.builtin("${builtin}")`);
      source.builtin = builtin;
      const value = name === "*" || name === "default" ? source : member(source, name);
      links.variableOf(file, binding);
      binding.kind = "const";
      nodes.push(declare(specifier, binding, value, "const"));
    }
    this.#link(statement, builtin ? nodes : []);
    (builtin ? [] : nodes).forEach((node) => this.#add(node, [node]));
  }

  /** @param {Node} node @param {Node} at the same, with its `export` */
  #plain(node, at) {
    if (node.type !== "VariableDeclaration") {
      const previous = this.units.at(-1);
      if (node.type === "ExpressionStatement" && this.file.targets.has(node.expression)) {
        this.#link(at);
      } else if (previous !== undefined && completes(node, previous)) {
        Object.assign(previous, { end: at.end, endLine: at.loc.end.line, kind: "class" });
        previous.nodes.push(node);
      } else {
        this.#add(at, [node]);
      }
      return;
    }
    for (const declarator of node.declarations) {
      const place = node.declarations.length === 1 ? at : declarator;
      const single = declaration(place, node.kind, declarator);
      let source = declarator.init;
      while (isMember(source) && source.object.type === "CallExpression") {
        source = source.object;
      }
      const isConstant = targetsOf(declarator.id).every((name) => !name.binding.reassigned);
      if (this.links.aliasesOf(this.file, declarator) !== null) {
        this.#link(place);
      } else if (this.file.targets.get(source)?.builtin !== undefined && isConstant) {
        this.#link(place, [single]);
      } else {
        this.#add(place, [single]);
      }
    }
  }
}

/** Whether a statement adds to the prototype of the function that a unit declares. @param {Node} statement @param {Unit} unit */
function completes(statement, unit) {
  const [first] = unit.nodes;
  const declarator = first?.declarations?.[0];
  const name =
    first?.type === "FunctionDeclaration"
      ? first.id
      : isFunction(declarator?.init) && declarator.id;
  const { left, callee, arguments: args } = statement.expression ?? {};
  const isMixin = isMember(callee) && isGlobal(callee.object, "Object");
  let target = isMixin ? args[0] : statement.expression?.operator === "=" && left;
  let hasPrototype = unit.kind === "class";
  for (; target?.type === "MemberExpression"; target = target.object) {
    hasPrototype ||= isMember(target, "prototype");
  }
  return Boolean(name) && hasPrototype && target?.binding === name.binding;
}

/** The modules that a node imports as soon as it runs. @param {File} file @param {Node} root */
function loadsOf(file, root) {
  /** @type {File[]} */
  const loads = [];
  walk(root, (node) => {
    const target = file.targets.get(node)?.file;
    loads.push(...(target ? [target] : []));
    return !isFunction(node);
  });
  return loads;
}

module.exports = { Cutter, Unit, declare, loadsOf, reference };
