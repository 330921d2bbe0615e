// Calls whose callee is known only at run time. A stamp on each function says how to call it.
"use strict";
const { SIGN } = require("../bundle.js");
const { Stamp, isObject, sourceOf } = require("../values.js");
const { failed } = require("./exceptions.js");
const { UNKNOWN, applyRule } = require("./library.js");
const { has, markWhole, noteInheritance } = require("./marks.js");
const { state } = require("./state.js");

/**
 * Calls a library's function, and leaves its result's label in the register.
 * @typedef {(call: Call) => any} Model
 */

/** The callee takes its labels from the register, and leaves its result's there. */
const TRACKED = "tracked";
const TRACKED_CLASS = "class";
/** @typedef {Model | typeof TRACKED | typeof TRACKED_CLASS} Convention */

const plainCall = Function.prototype.call;

class Callee extends Stamp {
  /** @type {Convention} */
  #convention;

  /** @param {Function} code @param {Convention} convention */
  constructor(code, convention) {
    super(code);
    this.#convention = convention;
  }

  /** @param {unknown} code @returns {Convention | undefined} */
  static of(code) {
    return typeof code === "function" && #convention in code ? code.#convention : undefined;
  }

  /** @template {Function} F @param {F} code @param {Convention} convention */
  static set(code, convention) {
    if (!(#convention in code)) {
      new Callee(code, convention);
    }
    return code;
  }

  /** Prepares a direct call, if the callee is tracked. @param {unknown} code @param {number} mask */
  static direct(code, mask) {
    if (
      typeof code === "function" &&
      #convention in code &&
      code.#convention === TRACKED &&
      /** @type {any} */ (code).call === plainCall
    ) {
      state.mask = mask;
      return true;
    }
    return false;
  }

  /** The same for a construction. @param {unknown} type @param {number} mask */
  static constructs(type, mask) {
    if (typeof type === "function" && #convention in type && type.#convention === TRACKED_CLASS) {
      state.mask = mask;
      return true;
    }
    return false;
  }
}

class Call {
  /**
   * @param {any} code @param {any} self @param {any[]} args @param {number} mask @param {number} site
   * @param {((args: any[]) => any) | null} create makes the object, if this is a construction
   */
  constructor(code, self, args, mask, site, create) {
    this.code = code;
    this.self = self;
    this.args = args;
    this.mask = mask;
    this.site = site;
    this.create = create;
  }

  run(args = this.args) {
    return this.create === null ? Reflect.apply(this.code, this.self, args) : this.create(args);
  }

  /** @param {import("./library.js").Rule} rule */
  under(rule) {
    return applyRule(rule, this.self, this.args, this.mask, this.site, () => this.run());
  }
}

/** The prototypes of the script's classes, and whether each has private members. @type {WeakMap<object, boolean>} */
const prototypes = new WeakMap();

/** @template {Function} F @param {F} code */
const own = (code) => Callee.set(code, TRACKED);

/** Stamps the methods of an object literal or a class. @param {object} object @param {PropertyKey[]} keys */
function ownMethods(object, keys) {
  for (const key of keys) {
    const { value, get, set } = Object.getOwnPropertyDescriptor(object, key) ?? {};
    for (const code of [value, get, set]) {
      // A later spread or field may have put another function in the method's place.
      if (typeof code === "function" && isMethod(code)) {
        own(code);
      }
    }
  }
}

/** @param {Function} code */
const isMethod = (code) => sourceOf(code).includes(SIGN);

/** A plain function's prototype may be any object. @param {Function} type */
function inheritFrom(type) {
  noteInheritance(type.prototype);
  if (has(type, "prototype") && isObject(type.prototype)) {
    markWhole(type.prototype);
  }
}

/** @param {Function} type @param {boolean} hasPrivateMembers */
function ownClass(type, hasPrivateMembers) {
  Callee.set(type, TRACKED_CLASS);
  const parent = Object.getPrototypeOf(type.prototype);
  if (Callee.of(Object.getPrototypeOf(type)) === TRACKED) {
    inheritFrom(Object.getPrototypeOf(type));
  }
  prototypes.set(type.prototype, hasPrivateMembers || prototypes.get(parent) === true);
  ownMethods(type, Reflect.ownKeys(type));
  ownMethods(type.prototype, Reflect.ownKeys(type.prototype));
}

/** @param {any} prototype */
const isProgramPrototype = (prototype) => prototypes.has(prototype);

/** @param {Call} call */
function dispatch(call) {
  const convention = Callee.of(call.code);
  if (typeof convention === "function") {
    return convention(call);
  }
  if (convention === undefined) {
    return call.under(UNKNOWN);
  }
  state.mask = call.mask;
  return call.run();
}

/** The engine's own message would quote the operands. @param {unknown} code @param {string} name @param {number} site */
function requireFunction(code, name, site) {
  if (typeof code !== "function") {
    throw failed(new TypeError(`${name} is not a function`), false, site);
  }
}

/**
 * @param {unknown} code @param {unknown} self @param {unknown[]} args @param {number} mask
 * @param {number} site @param {string} [name] of the callee in the source
 */
function call(code, self, args, mask, site, name = "the callback") {
  if (Callee.direct(code, mask)) {
    return Reflect.apply(/** @type {Function} */ (code), self, args);
  }
  requireFunction(code, name, site);
  return dispatch(new Call(code, self, args, mask, site, null));
}

/** @param {any} type @param {unknown[]} args @param {number} mask @param {number} site @param {Function} [target] */
function construct(type, args, mask, site, target = type) {
  requireFunction(type, "the constructor", site);
  if (Callee.of(target) === TRACKED && isObject(target.prototype)) {
    inheritFrom(target);
    if (!prototypes.has(target.prototype)) {
      prototypes.set(target.prototype, false);
    }
  }
  /** @param {unknown[]} given */
  const create = (given) => Reflect.construct(type, given, target);
  return dispatch(new Call(type, undefined, args, mask, site, create));
}

/**
 * @param {Function} parent @param {(args: unknown[]) => object} create calls super
 * @param {unknown[]} args @param {number} mask @param {number} site
 */
function constructSuper(parent, create, args, mask, site) {
  const object = dispatch(new Call(parent, undefined, args, mask, site, create));
  if (state.result && typeof Callee.of(parent) !== "string") {
    markWhole(object);
  }
  return object;
}

module.exports = {
  Call,
  Callee,
  TRACKED,
  call,
  construct,
  constructSuper,
  isProgramPrototype,
  own,
  ownClass,
  ownMethods,
  prototypes,
};
