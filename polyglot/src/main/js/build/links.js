// Follows imports to the variables that they name, so that no side needs the other's modules.
"use strict";
const { SIGN } = require("../runtime/bundle.js");
const {
  exportsOf,
  isModuleExports,
  isOwnExport,
  reassignedExports,
  textOf,
} = require("./exports.js");
const { Binding } = require("./scopes.js");
const { isGlobal, isMember, nameOf } = require("./syntax.js");

/** @typedef {import("./syntax.js").Node} Node */
/** @typedef {import("./sources.js").File} File */
/** @typedef {import("./program.js").Variable} Variable */

/**
 * What a name or an expression stands for: one of these is set.
 * @typedef {object} Meaning
 * @property {Variable} [variable]
 * @property {File} [namespace] all the exports of a module
 * @property {string} [api] a member of Cleave's module, or "" for the module
 */

const API = ["secret", "declassify", "trusted", "LeakError"];

class Links {
  /** @type {Variable[]} */
  variables = [];
  /** @type {Map<File, import("./exports.js").Exports>} */
  #exports = new Map();
  /** @type {Map<File, Set<string>>} */
  #reassigned = new Map();
  /** @type {Map<Node, Meaning | undefined>} */
  #exported = new Map();
  /** @type {Map<Node, Map<Binding, Meaning> | null>} */
  #aliases = new Map();
  /** The variable that holds each exported value that has no name of its own. @type {Map<Node, Variable>} */
  holders = new Map();

  /** @param {File[]} files */
  constructor(files) {
    for (const file of files) {
      const found = exportsOf(file);
      this.#exports.set(file, found);
      this.#reassigned.set(file, reassignedExports(file, found));
      file.top.forEach((binding) => (binding.topLevel = !found.opaque));
    }
  }

  /** @param {File} file */
  exportsOf(file) {
    return /** @type {import("./exports.js").Exports} */ (this.#exports.get(file));
  }

  /** @param {File} file @param {Binding} binding @param {string} [name] */
  variableOf(file, binding, name = binding.name) {
    if (binding.variable === undefined) {
      binding.variable = { id: this.variables.length, file, name, binding, units: [] };
      this.variables.push(binding.variable);
    }
    return binding.variable;
  }

  /** @param {File} file @param {Node} value @param {string} name */
  holderOf(file, value, name) {
    let variable = this.holders.get(value);
    if (variable === undefined) {
      const binding = new Binding(`${SIGN}x${this.variables.length}`, "let", file.tree);
      this.holders.set(value, (variable = this.variableOf(file, binding, name)));
    }
    return variable;
  }

  /** What requiring a module gives. @param {File} file @returns {Meaning | undefined} */
  valueOf(file) {
    const { opaque, whole } = this.exportsOf(file);
    const name = file.path.replace(/^.*node_modules\/|^.*\/|\.\w+$/g, "");
    if (opaque) {
      return { variable: this.holderOf(file, file.tree, name) };
    }
    return whole === null ? { namespace: file } : this.#export(file, whole, name, false);
  }

  /** @param {File} file @param {string} name @param {Set<File>} [visited] @returns {Meaning | undefined} */
  exportOf(file, name, visited = new Set()) {
    const { named, stars } = this.exportsOf(file);
    const value = named.get(name);
    if (value !== undefined) {
      return this.#export(file, value, name, this.#reassigned.get(file)?.has(name) === true);
    }
    visited.add(file);
    return stars
      .flatMap((star) => file.targets.get(star)?.file ?? [])
      .filter((from) => name !== "default" && !visited.has(from))
      .map((from) => this.exportOf(from, name, visited))
      .find((meaning) => meaning !== undefined);
  }

  /** @param {File} file @param {Set<File>} [visited] @returns {string[]} */
  namesOf(file, visited = new Set()) {
    const { named, stars } = this.exportsOf(file);
    visited.add(file);
    const starred = stars
      .flatMap((star) => file.targets.get(star)?.file ?? [])
      .flatMap((from) => (visited.has(from) ? [] : this.namesOf(from, visited)));
    const names = [...new Set([...named.keys(), ...starred.filter((name) => name !== "default")])];
    return file.format === "module" ? names.sort() : names;
  }

  /** @param {File} file @param {Node} value @param {string} name @param {boolean} reassigned */
  #export(file, value, name, reassigned) {
    if (!this.#exported.has(value)) {
      // A cycle of exports finds nothing.
      this.#exported.set(value, undefined);
      let meaning;
      if (value.type === "ExportSpecifier") {
        meaning = this.imported(file, value.parent, textOf(value.local));
      } else if (value.type === "ExportAllDeclaration") {
        meaning = this.imported(file, value, "*");
      } else {
        meaning = this.meaningOf(file, value);
        // Only an ES module's named export follows its variable.
        const isLive = file.format === "module" && value.parent.type !== "ExportDefaultDeclaration";
        if (!meaning || (!isLive && (reassigned || meaning.variable?.binding.reassigned))) {
          const variable = this.holderOf(file, value, name);
          if (reassigned) {
            variable.binding.writes.push(file.tree);
          }
          meaning = { variable };
        }
      }
      this.#exported.set(value, meaning);
    }
    return this.#exported.get(value);
  }

  /** @param {File} file @param {Node} statement @param {string} name or "*" @returns {Meaning | undefined} */
  imported(file, statement, name) {
    const { file: from, cleave } = file.targets.get(statement) ?? {};
    if (cleave) {
      return name === "*" || name === "default" ? { api: "" } : this.memberOf({ api: "" }, name);
    }
    if (from === undefined) {
      return undefined;
    }
    if (from.format !== "module" && (name === "default" || name === "*")) {
      const value = this.valueOf(from);
      return name === "*" && !value?.namespace ? undefined : value;
    }
    return name === "*" ? { namespace: from } : this.memberOf(this.valueOf(from), name);
  }

  /** @param {Meaning | undefined} owner @param {string} name @returns {Meaning | undefined} */
  memberOf(owner, name) {
    if (owner?.api === "") {
      return API.includes(name) ? { api: name } : undefined;
    }
    return owner?.namespace && this.exportOf(owner.namespace, name);
  }

  /** @param {File} file @param {Node} node @returns {Meaning | undefined} */
  meaningOf(file, node) {
    if (node.type === "Identifier") {
      return node.binding ? this.#binding(file, node.binding) : undefined;
    }
    if (node.type === "CallExpression" && isGlobal(node.callee, "require")) {
      const target = file.targets.get(node);
      return target?.cleave ? { api: "" } : target?.file && this.valueOf(target.file);
    }
    if (!isMember(node)) {
      return undefined;
    }
    const name = String(nameOf(node));
    const { opaque, whole } = this.exportsOf(file);
    if (file.format === "commonjs" && !opaque) {
      if (whole === null ? isOwnExport(node) : isModuleExports(node)) {
        return whole === null ? this.exportOf(file, name) : this.valueOf(file);
      }
    }
    return this.memberOf(this.meaningOf(file, node.object), name);
  }

  /** @param {File} file @param {Binding} binding @returns {Meaning | undefined} */
  #binding(file, binding) {
    let declarer = binding.declarations[0]?.parent;
    let meaning;
    if (binding.kind === "import") {
      meaning = this.imported(file, declarer.parent, importedName(declarer));
    } else if (declarer) {
      declarer = declarer.type === "Property" ? declarer.parent.parent : declarer;
      meaning = this.aliasesOf(file, declarer)?.get(binding);
    }
    return meaning ?? (binding.topLevel ? { variable: this.variableOf(file, binding) } : undefined);
  }

  /**
   * What each name of a declarator stands for, if all that it does is to import them.
   * @param {File} file @param {Node} declarator
   */
  aliasesOf(file, declarator) {
    if (declarator.type !== "VariableDeclarator" || !declarator.init) {
      return null;
    }
    if (!this.#aliases.has(declarator)) {
      this.#aliases.set(declarator, null);
      const { id, init } = declarator;
      const source = this.meaningOf(file, init);
      // `const a = b` copies a variable of this module, and is an ordinary statement.
      const isImport = source && (init.type !== "Identifier" || !source.variable);
      /** @type {[Node, Meaning | undefined][]} */
      const names = !isImport
        ? [[id, undefined]]
        : (id.properties?.map((/** @type {Node} */ part) => [
            part.value ?? part,
            this.memberOf(source, nameOf(part) ?? ""),
          ]) ?? [[id, source]]);
      const stable = names.every(
        ([name, meaning]) =>
          meaning &&
          name.binding &&
          !name.binding.reassigned &&
          !meaning.variable?.binding.reassigned,
      );
      if (stable) {
        this.#aliases.set(
          declarator,
          new Map(names.map(([name, meaning]) => [name.binding, meaning ?? {}])),
        );
      }
    }
    return this.#aliases.get(declarator) ?? null;
  }
}

/** @param {Node} specifier @returns {string} */
function importedName(specifier) {
  if (specifier.type === "ImportSpecifier") {
    return textOf(specifier.imported);
  }
  return specifier.type === "ImportDefaultSpecifier" ? "default" : "*";
}

module.exports = { Links, importedName };
