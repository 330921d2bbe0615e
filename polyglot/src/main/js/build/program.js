// A whole script: its files, cut into units, with each use of a module variable resolved.
"use strict";
const { SIGN } = require("../runtime/bundle.js");
const { members, missing } = require("../runtime/node/names.js");
const { isMainTest } = require("./exports.js");
const { Links } = require("./links.js");
const { folderOf } = require("./resolve.js");
const { Sources } = require("./sources.js");
const syntax = require("./syntax.js");
const { Cutter, Unit, declare, loadsOf, reference } = require("./units.js");

const { assignedBy, childrenOf, isClass, isFunction, isGlobal, isMember, lineOf, madeUp } = syntax;

/** @typedef {import("./syntax.js").Node} Node */
/** @typedef {import("./sources.js").File} File */

/**
 * @typedef {object} Variable
 * @property {number} id
 * @property {File} file
 * @property {string} name as messages give it
 * @property {import("./scopes.js").Binding} binding
 * @property {Unit[]} units those that declare it
 */

class Program {
  /** @type {Unit[]} */
  units = [];
  /** @type {Map<File, Unit[]>} */
  #cut = new Map();
  /** @type {Map<Variable, number>} */
  #trusted = new Map();
  /** @type {Links} */
  links = new Links([]);

  /** @param {import("./resolve.js").Read} read @param {string} main */
  constructor(read, main) {
    const sources = new Sources(read, main);
    this.files = sources.files;
    this.problems = sources.problems;
    this.report = sources.report.bind(sources);
    if (this.problems.length > 0) {
      return;
    }
    this.links = new Links(this.files);
    this.files.forEach((file) => this.#cut.set(file, new Cutter(file, this).units));
    for (const unit of [...this.#cut.values()].flat()) {
      unit.nodes.forEach((node) => this.#resolve(unit, node));
    }
    this.units = [...this.#cut.values()].flat();
    this.units.forEach((unit, id) => this.#classify(unit, id));
    this.#trusted.forEach((line, variable) =>
      variable.units.forEach((unit) => (unit.marked ||= line)),
    );
  }

  get variables() {
    return this.links.variables;
  }

  /** The main file's exported functions and classes. @returns {[string, Variable][]} */
  get exports() {
    const [main] = this.files;
    const whole = this.links.exportsOf(main).whole && this.links.valueOf(main)?.variable;
    /** @type {[string, Variable | undefined][]} */
    const all = whole
      ? [
          ["default", whole],
          [whole.name, whole],
        ]
      : this.links.namesOf(main).map((name) => [name, this.links.exportOf(main, name)?.variable]);
    return /** @type {[string, Variable][]} */ (
      all.filter(([, variable]) => variable !== undefined)
    );
  }

  /** Notes on each node what it stands for. @param {Unit} unit @param {Node} node */
  #resolve(unit, node) {
    const { file } = unit;
    if (node.type === "VariableDeclarator" && this.links.aliasesOf(file, node) !== null) {
      Object.assign(node, { isImport: true, loads: loadsOf(file, node) });
      return;
    }
    const isName = node.type === "Identifier" && node.binding === undefined;
    const meaning = isName || node.variable ? undefined : this.links.meaningOf(file, node);
    if (meaning?.api !== undefined) {
      this.#useApi(unit, node, meaning.api);
    } else if (meaning !== undefined) {
      node.variable = meaning.variable ?? this.#namespace(/** @type {File} */ (meaning.namespace));
      node.loads = loadsOf(file, node);
    } else if ((node.text ??= this.#textOf(file, node)) === undefined) {
      childrenOf(node).forEach((child) => this.#resolve(unit, child));
      this.#checkBuiltin(file, node);
      this.#checkGlobal(file, node);
      assignedBy(node).forEach((target) => this.#noteWrite(file, node, target));
    }
  }

  /** @param {File} file @param {Node} writer @param {Node} target */
  #noteWrite(file, writer, target) {
    const binding = target.variable?.binding;
    if (binding === undefined || target.binding === binding) {
      return;
    }
    if (binding.name.startsWith(SIGN)) {
      binding.writes.push(file.tree);
    } else {
      const what = `${target.variable.name} is imported, and assigned here`;
      this.report(file, writer, what, "Let its own module change it, in a function.");
    }
  }

  /** @param {Unit} unit @param {Node} node @param {string} name */
  #useApi(unit, node, name) {
    // TypeScript and Babel call an import as (0, module.name)(...).
    const { expressions, type } = node.parent;
    const isWrapped =
      type === "SequenceExpression" && expressions.length === 2 && expressions[0].value === 0;
    const callee = isWrapped ? node.parent : node;
    const call = callee.parent;
    const [argument, extra] = call.arguments ?? [];
    if (name === "LeakError") {
      node.text = `${SIGN}c.LeakError`;
    } else if (name === "" || call.type !== "CallExpression" || call.callee !== callee) {
      const what = `${name || "the module cleave"} is used as a value`;
      this.report(unit.file, node, what, `Call it by name, as in (x) => ${name || "secret"}(x).`);
    } else if (argument === undefined || argument.type === "SpreadElement" || extra) {
      this.report(unit.file, node, `${name} takes exactly one argument`, "Give it one value.");
    } else {
      call.api = name;
      node.text = `${SIGN}c.same`;
      const variable = this.links.meaningOf(unit.file, argument)?.variable;
      if (name === "secret" && (variable?.binding ?? argument.binding)) {
        (variable?.binding ?? argument.binding).named = true;
      } else if (name === "trusted" && variable !== undefined) {
        this.#trusted.set(variable, lineOf(node));
        if (unit.nodes.length === 1 && unit.nodes[0].expression === call) {
          Object.assign(unit, { kind: "link", nodes: [] });
        }
      } else if (name === "trusted") {
        unit.marked ||= lineOf(node);
      }
    }
  }

  /** What takes the place of Node's module-level names. @param {File} file @param {Node} node */
  #textOf(file, node) {
    const target = node.type === "CallExpression" ? file.targets.get(node) : undefined;
    /** @param {string} path */
    const absolute = (path) => `${SIGN}c.absolute(${JSON.stringify(path)})`;
    if (target !== undefined || node.type === "ImportExpression") {
      node.builtin = target?.builtin;
      return node.builtin ? `${SIGN}c.builtin("${node.builtin}")` : `${SIGN}c.missing()`;
    }
    if (node.type === "MetaProperty" && node.meta.name === "import") {
      const [filename, dirname] = [absolute(file.path), absolute(folderOf(file.path))];
      return `({url: "file://" + ${filename}, filename: ${filename}, dirname: ${dirname}})`;
    }
    if (file.format !== "commonjs") {
      return undefined;
    }
    if (node.type === "BinaryExpression" && isMainTest(node)) {
      return String((file.id === 0) === (node.operator[0] === "="));
    }
    if (isGlobal(node, "require")) {
      if (!file.isPackage && node.parent.operator !== "typeof") {
        this.report(file, node, "require is used as a value", "Call it with a string literal.");
      }
      return `${SIGN}c.missing`;
    }
    if (isGlobal(node, "__filename") || isGlobal(node, "__dirname")) {
      return absolute(node.name === "__dirname" ? folderOf(file.path) : file.path);
    }
    return undefined;
  }

  /** @param {File} file @param {Node} node */
  #checkBuiltin(file, node) {
    const module = builtinOf(isMember(node) ? node.object : node.id?.properties && node.init);
    const used = isMember(node) ? [node] : (node.id?.properties ?? []);
    for (const part of module === undefined || file.isPackage ? [] : used) {
      const name = syntax.nameOf(part);
      const known = members[String(module)];
      if (name !== undefined && !known.includes(name)) {
        this.report(
          file,
          part,
          `${module}.${name} is not available`,
          `Use one of: ${known.join(", ")}.`,
        );
      }
    }
  }

  /** @param {File} file @param {Node} node */
  #checkGlobal(file, node) {
    const root = isMember(node) ? node.object : node;
    const name = root === node ? node.name : `${root.name}.${syntax.nameOf(node)}`;
    /** A script that asks whether it exists can do without it. @param {Node} use */
    const isProbe = (use) => use.name === name && use.parent.operator === "typeof";
    if (
      isGlobal(root) &&
      missing.includes(name) &&
      !file.isPackage &&
      !file.globals.some(isProbe)
    ) {
      const fix = name === "process.stdin" ? "Use fs.readFileSync(0)." : "Do without it.";
      this.report(file, node, `${name} is not available`, fix);
    }
  }

  /** A module's exports as one object, for code that does not pick them by name. @param {File} file @returns {Variable} */
  #namespace(file) {
    const isNew = !this.links.holders.has(file.tree);
    const variable = this.links.holderOf(file, file.tree, `the exports of ${file.path}`);
    if (isNew) {
      const end = file.tree.loc.end;
      const at = { start: file.text.length, end: file.text.length, loc: { start: end, end } };
      const properties = this.links.namesOf(file).flatMap((name) => {
        const meaning = this.links.exportOf(file, name);
        const held =
          meaning?.variable ?? (meaning?.namespace && this.#namespace(meaning.namespace));
        const key = madeUp(at, { type: "Literal", value: name });
        const value = held && reference(at, held);
        const pieces = [`[${JSON.stringify(name)}]: `, value, ","];
        return held
          ? [madeUp(at, { type: "Property", kind: "init", computed: true, key, value, pieces })]
          : [];
      });
      const object = madeUp(at, {
        type: "ObjectExpression",
        properties,
        pieces: ["{", ...properties, "}"],
      });
      const node = declare(at, variable.binding, object);
      node.declarations[0].id.variable = variable;
      this.#cut.get(file)?.push(new Unit(file, at, [node]));
    }
    return variable;
  }

  /** @param {Unit} unit @param {number} id */
  #classify(unit, id) {
    unit.id = id;
    for (const root of unit.nodes) {
      syntax.walk(root, (node) => {
        const variable = node.binding?.declarations.includes(node)
          ? node.binding.variable
          : undefined;
        if (variable !== undefined && !unit.defines.includes(variable)) {
          unit.defines.push(variable);
          variable.units.push(unit);
        }
        return !node.isImport;
      });
    }
    if (unit.kind === "link") {
      return;
    }
    unit.loads = unit.nodes.flatMap((node) => loadsOf(unit.file, node));
    const [first] = unit.nodes;
    const declarator = first.declarations?.[0];
    let value = declarator?.id.type === "Identifier" ? declarator.init : first;
    value = value?.api === "trusted" ? value.arguments[0] : value;
    const isFixed = unit.defines.length === 1 && !unit.defines[0].binding.reassigned;
    if (isFixed && (isFunction(value) || isClass(value))) {
      unit.definition = value;
      unit.kind = isClass(value) || unit.nodes.length > 1 ? "class" : "function";
    } else {
      unit.kind = unit.replicable ? "class" : "statement";
    }
  }
}

/** The built-in module that an expression is, directly or through a constant. @param {Node} node @returns {string | undefined} */
function builtinOf(node) {
  const declarator = node?.binding?.reassigned ? undefined : node?.binding?.declarations[0]?.parent;
  return (
    node?.builtin ?? (declarator?.id?.type === "Identifier" ? declarator.init?.builtin : undefined)
  );
}

module.exports = { Program, builtinOf };
