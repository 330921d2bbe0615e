// Labels for the elements that a loop, a spread or a pattern takes from an iterable.
"use strict";
const { TypedArray, isObject } = require("../values.js");
const { call } = require("./calls.js");
const { failed, resume, suspend } = require("./exceptions.js");
const { has, isWhole } = require("./marks.js");
const { ALL_PUBLIC, state } = require("./state.js");

const arrayValues = Array.prototype[Symbol.iterator];
const stringValues = String.prototype[Symbol.iterator];
/** These run none of the script's code, so a collection's own mark labels its elements. */
const BUILTIN = new Set(
  [String, Map, Set, TypedArray].map((type) => type.prototype[Symbol.iterator]),
);

/** Follows the iteration protocol for the engine, and keeps the label of the last step. */
class Steps {
  #iterator;
  #secret;
  #site;
  label = false;
  /** It serves a yield*, so closing it may yield too. */
  delegated = false;

  /** @param {any} source @param {Function} open @param {boolean} label @param {number} site */
  constructor(source, open, label, site) {
    const secret = label || has(source, Symbol.iterator);
    this.#iterator = call(open, source, [], secret ? 1 : 0, site);
    this.#secret = secret || state.result;
    this.#site = site;
  }

  [Symbol.iterator]() {
    return this;
  }

  /** @param {string} name @param {unknown[]} args */
  #step(name, args) {
    const iterator = this.#iterator;
    const method = iterator[name];
    const secret = this.#secret || has(iterator, name);
    const mask = (secret ? 1 : 0) | (args.length > 0 && state.sent ? 2 : 0);
    const step = call(method, iterator, args, mask, this.#site, name);
    const label = secret || state.result;
    if (!isObject(step)) {
      throw failed(new TypeError("Iterator result is not an object"), false, this.#site);
    }
    const { done, value } = /** @type {any} */ (step);
    this.label = label || has(step, "value");
    // For yield*, this is what the generator yields.
    state.leave(ALL_PUBLIC, this.label, value, this.#site);
    return { done, value };
  }

  /** @param {unknown[]} args */
  next(...args) {
    return this.#step("next", args);
  }

  /** @param {unknown[]} args */
  return(...args) {
    const saved = suspend();
    try {
      const closes = (this.#iterator.return ?? null) !== null;
      return closes ? this.#step("return", args) : { done: true, value: args[0] };
    } finally {
      if (!this.delegated) {
        resume(saved);
      }
    }
  }

  /** @param {unknown} error */
  throw(error) {
    if ((this.#iterator.throw ?? null) === null) {
      this.return();
      throw new TypeError("The iterator does not provide a 'throw' method");
    }
    return this.#step("throw", [error]);
  }
}

/** @param {any} source @param {boolean} label @param {number} site */
function steps(source, label, site) {
  const open = source?.[Symbol.iterator];
  if (typeof open !== "function") {
    throw failed(new TypeError("The value is not iterable"), false, site);
  }
  return new Steps(source, open, label, site);
}

/** @param {any} source @param {boolean} label @param {number} site */
const delegate = (source, label, site) =>
  Object.assign(steps(source, label, site), { delegated: true });

/** What the engine should iterate in the source's place. @param {any} source @param {boolean} label @param {number} site */
function iterable(source, label, site) {
  const open = source?.[Symbol.iterator];
  const isBuiltin = Array.isArray(source)
    ? open === arrayValues
    : BUILTIN.has(open) && (typeof source === "string" || open !== stringValues);
  return isBuiltin ? source : steps(source, label, site);
}

/** The label of the element just taken. @param {unknown} iterated as `iterable` gave it */
const taken = (iterated) => (iterated instanceof Steps ? iterated.label : isWhole(iterated));

/**
 * Takes elements into a new array, and leaves their label in the register.
 * @param {any} source @param {boolean} label @param {number} site
 * @param {number} [most]
 */
function collect(source, label, site, most = Infinity) {
  const iterated = iterable(source, label, site);
  const list = [];
  let secret = label;
  if (most > 0) {
    for (const element of iterated) {
      secret ||= taken(iterated);
      if (list.push(element) === most) {
        break;
      }
    }
  }
  // That a secret collection is empty is secret too.
  state.result = secret || isWhole(source);
  return list;
}

/** The same for a pattern, which needs no copy of an array, and reads that one's marks itself. @param {any} source @param {boolean} label @param {number} site @param {number} most */
function listOf(source, label, site, most) {
  if (Array.isArray(source) && source[Symbol.iterator] === arrayValues) {
    state.result = label;
    return source;
  }
  return collect(source, label, site, most);
}

module.exports = { collect, iterable, listOf, delegate, taken };
