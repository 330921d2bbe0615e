// One side of a plan: which units it has, and how its code reaches each module variable.
"use strict";
const { SIGN, siteOf } = require("../runtime/bundle.js");
const { basesOf, usesOf } = require("./outline.js");
const { bindsThis, isFunction, isMember, nameOf, usesThis } = require("./syntax.js");
const { unsupportedIn } = require("./unsupported.js");

/** @typedef {import("./syntax.js").Node} Node */
/** @typedef {import("./units.js").Unit} Unit */
/** @typedef {import("./program.js").Variable} Variable */
/** @typedef {import("../runtime/bundle.js").Slot} Slot */

/**
 * @typedef {object} Plan
 * @property {import("../runtime/bundle.js").Bundle["mode"]} mode
 * @property {{side: string, host: boolean, enclave: boolean, called: boolean}[]} units
 * @property {{home: string, secret: boolean, fetched: boolean, stable: boolean}[]} variables
 * @property {string[]} hostMembers
 * @property {string[]} enclaveMembers
 */

class Side {
  /** @type {Map<Unit, boolean>} */
  #tracked = new Map();

  /**
   * @param {import("./program.js").Program} program @param {Plan} plan
   * @param {"host" | "enclave" | "whole"} name
   */
  constructor(program, plan, name) {
    this.program = program;
    this.plan = plan;
    this.name = name;
    this.isSplit = plan.mode === "split";
    const uses = program.units.filter((unit) => this.has(unit)).map(usesOf);
    this.named = new Set(uses.flatMap(({ reads }) => [...reads.keys()]));
    this.builtins = new Set(uses.flatMap(({ builtins }) => [...builtins]));
    this.members = new Set(uses.flatMap(({ members }) => [...members]));
    this.assignedMembers = new Set(uses.flatMap(({ assignedMembers }) => [...assignedMembers]));
    this.ownMembers = uses.flatMap(({ ownMembers }) => ownMembers);
    this.othersMembers = program.units
      .filter((unit) => !this.has(unit))
      .flatMap((unit) => usesOf(unit).ownMembers);
    this.mayExit = program.files.some((file) => /\bexit\b/.test(file.text));
  }

  /** @param {Unit} unit */
  has(unit) {
    return (
      !this.isSplit ||
      unit.kind === "link" ||
      this.plan.units[unit.id][this.name === "host" ? "host" : "enclave"]
    );
  }

  /** Whether it declares constants on both sides. @param {Unit} unit */
  isShared(unit) {
    const { host, enclave } = this.isSplit ? this.plan.units[unit.id] : {};
    return (
      unit.kind === "statement" &&
      !!host &&
      !!enclave &&
      unit.defines.every(({ id }) => this.plan.variables[id].home === "both")
    );
  }

  /** @param {Unit} unit */
  tracks(unit) {
    if (!this.#tracked.has(unit)) {
      const isTraced = this.plan.mode === "trace" && unsupportedIn(unit).length === 0;
      this.#tracked.set(unit, unit.kind !== "link" && (this.name === "enclave" || isTraced));
    }
    return this.#tracked.get(unit) === true;
  }

  /** @param {Variable} variable @returns {Slot["access"]} */
  access(variable) {
    const [unit] = variable.units;
    if (!this.isSplit || unit === undefined || unit.kind === "link") {
      return "here";
    }
    if (unit.kind === "statement") {
      const { home } = this.plan.variables[variable.id];
      return home === "both" || home === this.name ? "here" : "copy";
    }
    return this.has(unit) ? "here" : unit.replicable ? "copy" : unit.kind;
  }

  /** Whether this side's code declares it. @param {Variable} variable */
  declares(variable) {
    const home = this.isSplit ? this.plan.variables[variable.id].home : "both";
    const [unit] = variable.units;
    if (unit?.kind === "link") {
      return this.named.has(variable) || !this.isSplit;
    }
    return (
      this.access(variable) === "here" &&
      (home === this.name || variable.units.some((declarer) => this.has(declarer)))
    );
  }

  /** @param {Variable} variable */
  isSecret(variable) {
    return this.plan.variables[variable.id].secret && this.access(variable) === "here";
  }

  /** Whether a use can go by the variable's own name. @param {Node} node */
  isDirect(node) {
    const { binding } = node.variable;
    return (
      node.binding === binding &&
      (this.access(node.variable) === "here" || binding.declarations.includes(node))
    );
  }

  /** @param {Node} node a use of a module variable */
  codeOf(node) {
    return this.isDirect(node) ? node.binding.name : `${SIGN}v.v${node.variable.id}`;
  }

  /** @returns {Record<number, Slot>} */
  slots() {
    /** @type {Record<number, Slot>} */
    const slots = {};
    for (const variable of this.program.variables) {
      const access = this.access(variable);
      if (access === "here" ? this.declares(variable) : this.named.has(variable)) {
        slots[variable.id] = this.#slot(variable, access);
      }
    }
    return slots;
  }

  /** @param {Variable} variable @param {Slot["access"]} access @returns {Slot} */
  #slot(variable, access) {
    const [unit] = variable.units;
    const isClass = unit?.kind === "class" && !unit.replicable;
    const site = siteOf(variable.file.id, unit?.line ?? 1);
    const slot = { name: variable.name, file: variable.file.id, site, access, isClass };
    if (!this.isSplit || unit === undefined) {
      return slot;
    }
    const { host, enclave, called } = this.plan.units[unit.id];
    const { fetched, stable } = this.plan.variables[variable.id];
    const takesThis =
      unit.kind === "function" && bindsThis(unit.definition) && usesThis(unit.definition);
    if (access !== "here") {
      const statics = new Map([...staticsOf(unit)].filter(([name]) => this.members.has(name)));
      for (const [owner, name] of access === "copy" ? [] : this.ownMembers) {
        if (owner === variable && !statics.has(name)) {
          statics.set(name, false);
        }
      }
      return { ...slot, stable: stable || unit.replicable, statics: [...statics], takesThis };
    }
    return {
      ...slot,
      takesThis,
      hasMembers: this.othersMembers.some(([owner]) => owner === variable),
      shared: isClass && host && enclave && !hasPrivateMembers(unit),
      called: called && !unit.replicable,
      fetched: fetched || (called && unit.replicable),
    };
  }
}

/** A copy could not have them. @param {Unit} unit @returns {boolean} */
function hasPrivateMembers(unit) {
  const parts = unit.definition?.body.type === "ClassBody" ? unit.definition.body.body : [];
  return (
    parts.some((/** @type {Node} */ part) => part.key?.type === "PrivateIdentifier") ||
    ancestorsOf(unit).some(hasPrivateMembers)
  );
}

/** @param {Unit} unit */
const ancestorsOf = (unit) =>
  basesOf(unit)
    .flatMap((base) => base.units)
    .filter((base) => base.file !== unit.file || base.id < unit.id);

/** The members of a class itself, and whether each is a method. @param {Unit} unit @returns {Map<string, boolean>} */
function staticsOf(unit) {
  const statics = new Map(ancestorsOf(unit).flatMap((base) => [...staticsOf(base)]));
  for (const part of unit.definition?.body.type === "ClassBody" ? unit.definition.body.body : []) {
    if (part.static && nameOf(part) !== undefined) {
      statics.set(String(nameOf(part)), part.kind === "method");
    }
  }
  for (const { expression } of unit.nodes.slice(1)) {
    if (isMember(expression?.left) && expression.left.object.variable) {
      statics.set(String(nameOf(expression.left)), isFunction(expression.right));
    }
  }
  statics.delete("prototype");
  return statics;
}

module.exports = { Side };
