// Exact models of the common operations on collections, so that a list of records stays public
// when only their fields are secret, and so that adding or finding one takes constant time.
"use strict";
const { TypedArray, isObject } = require("../values.js");
const { Call, Callee, call: callWith } = require("./calls.js");
const { collect } = require("./iteration.js");
const { UNKNOWN, inLibrary, taint } = require("./library.js");
const { defineMapModels } = require("./maps.js");
const {
  find,
  has,
  isDeeplySecret,
  isWhole,
  markField,
  markValues,
  markWhole,
} = require("./marks.js");
const { coerce, store } = require("./operations.js");
const { COPIES, define, defineOnArrays } = require("./rules.js");
const { bitOf, state } = require("./state.js");

/** @typedef {import("./calls.js").Model} Model */

/** @param {unknown} value */
const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

/** For push, set and add. An object that is added keeps its own marks. @type {Model} */
function adds(call) {
  if (call.mask !== 0) {
    store(call.self, null, call.site);
  }
  return finds(call);
}

const { push } = Array.prototype;

/** Does the same for the commonest case, so that the caller can push by itself. @param {unknown} code @param {unknown} list @param {number} mask */
function pushes(code, list, mask) {
  if (code !== push || !Array.isArray(list)) {
    return false;
  }
  if (mask !== 0) {
    markWhole(list);
  }
  state.result = (mask & 1) !== 0 || isWhole(list);
  return true;
}

/** @type {Model} */
function finds(call) {
  return inLibrary(call.mask !== 0 || isWhole(call.self), false, call.site, () => call.run());
}

/**
 * For a method that calls back with an element, its index or key, and the collection.
 * @param {boolean} joins whether the callback's results reach the method's
 * @param {boolean} [flattens] whether so do the elements of those results
 * @returns {Model}
 */
const visits = (joins, flattens) => (call) => {
  const { self, args, mask, site } = call;
  const keyed = self instanceof Map || self instanceof Set;
  if (typeof args[0] !== "function" || !(keyed || isList(self))) {
    return call.under(UNKNOWN);
  }
  let joined = false;
  /** @param {unknown[]} given */
  const visit = (...given) => {
    const secret = (mask & 3) !== 0 || isWhole(self);
    // An index only counts the turns of a loop.
    const labels = secret ? bitOf(0) | bitOf(2) | (keyed ? bitOf(1) : 0) : 0;
    const value = callWith(args[0], args[1], given, labels | (mask & bitOf(1) ? 1 : 0), site);
    joined ||= state.result || (flattens === true && isWhole(value));
    return converted(self, value);
  };
  /** A typed array turns what it is given into numbers. @param {unknown} list @param {unknown} value */
  const converted = (list, value) => {
    const number = ArrayBuffer.isView(list) ? coerce(value, "number", joined, site) : value;
    joined ||= state.result;
    return number;
  };
  const value = call.run([visit]);
  // The constructor of a subclass may have kept an alias of the result.
  if (joined && isList(value) && Object.getPrototypeOf(self) !== Array.prototype) {
    markWhole(value);
  }
  state.result = joins && (joined || mask !== 0 || isWhole(self));
  return value;
};

/** @type {Model} */
function reduces(call) {
  const { self, args, mask, site } = call;
  if (typeof args[0] !== "function" || !isList(self)) {
    return call.under(UNKNOWN);
  }
  const isSecret = () => (mask & 3) !== 0 || isWhole(self);
  let total = args.length > 1 ? (mask & bitOf(1)) !== 0 : isSecret();
  /** @param {unknown[]} given */
  const step = (...given) => {
    const labels = (total ? bitOf(0) : 0) | (isSecret() ? bitOf(1) | bitOf(3) : 0);
    const value = callWith(args[0], undefined, given, labels, site);
    total = state.result || (mask & bitOf(0)) !== 0;
    return value;
  };
  const value = call.run([step, ...args.slice(1)]);
  state.result = total;
  return value;
}

/** An order that secrets decide is secret. @param {boolean} inPlace @returns {Model} */
const sorts = (inPlace) => (call) => {
  const { self, args, mask, site } = call;
  if (typeof args[0] !== "function" || !isList(self)) {
    return call.under({ ...COPIES, changes: inPlace ? "receiver" : "nothing" });
  }
  const secret = mask !== 0 || isWhole(self);
  let ordered = secret;
  const [given] = args;
  const labels = secret ? bitOf(0) | bitOf(1) : 0;
  /** @param {unknown} left @param {unknown} right */
  const compare = (left, right) => {
    const order = Callee.direct(given, labels)
      ? given(left, right)
      : callWith(given, undefined, [left, right], labels, site);
    const number = typeof order === "number" ? order : coerce(order, "number", state.result, site);
    ordered ||= state.result;
    return number;
  };
  try {
    return call.run([compare]);
  } finally {
    if (ordered && inPlace) {
      taint(self);
    }
    state.result = ordered;
  }
};

/** Array.from. @type {Model} */
function gathers(call) {
  const { args, mask, site } = call;
  const [source, map] = args;
  if (call.self !== Array || (source ?? null) === null) {
    return call.under(UNKNOWN);
  }
  const list =
    source[Symbol.iterator] === undefined
      ? new Call(call.code, Array, [source], mask, site, null).under(COPIES)
      : collect(source, (mask & 3) !== 0, site);
  const secret = state.result;
  let joined = secret;
  for (let index = 0; map !== undefined && index < list.length; index++) {
    const labels = (secret ? bitOf(0) : 0) | (mask & bitOf(2) ? 1 : 0);
    list[index] = callWith(map, args[2], [list[index], index], labels, site);
    joined ||= state.result;
  }
  state.result = joined || (mask & bitOf(1)) !== 0;
  return list;
}

/** A constructor of a collection, or Object.fromEntries. @param {boolean} pairs @returns {Model} */
const fills = (pairs) => (call) => {
  const [source] = call.args;
  const list = (source ?? null) === null ? [] : collect(source, call.mask !== 0, call.site);
  const secret =
    call.mask !== 0 ||
    (isObject(source) && state.result) ||
    (pairs && list.some((pair) => has(pair, 0) || has(pair, 1))) ||
    (call.code === Object.fromEntries && isDeeplySecret(list.map((pair) => pair?.[0])));
  return inLibrary(secret, false, call.site, () => call.run([list]));
};

/** A tracked generator leaves the label of what it yields in the register. @param {string} name @returns {Model} */
const resumes = (name) => (call) => {
  const sent = (call.mask & bitOf(0)) !== 0;
  const outer = state.sent;
  if (name === "throw") {
    state.flight = { value: call.args[0], secret: sent, site: call.site };
  }
  if (sent && name === "return") {
    // A finally block may put off the step that gives this value.
    markWhole(call.self);
  }
  state.sent = sent;
  state.result = false;
  try {
    const step = call.run();
    if (state.result) {
      markField(step, "value");
    }
    state.result = (call.mask & 1) !== 0 || isWhole(call.self);
    return step;
  } finally {
    state.sent = outer;
  }
};

/** For Object.values and Object.entries. @param {boolean} pairs @returns {Model} */
const lists = (pairs) => (call) => {
  const [source] = call.args;
  const secret = call.mask !== 0 || isWhole(source);
  const entries = inLibrary(secret, false, call.site, () => Object.entries(source));
  const marked =
    isObject(source) && find(source) ? entries.filter(([key]) => has(source, key)) : [];
  marked.forEach(markValues);
  state.result = secret || (!pairs && marked.length > 0);
  return pairs ? entries : entries.map(([, value]) => value);
};

function defineCollectionModels() {
  for (const { prototype } of [Array, TypedArray]) {
    define(prototype, "every filter find findIndex findLast findLastIndex map some", visits(true));
    define(prototype, "flatMap", visits(true, true));
    define(prototype, "forEach", visits(false));
    define(prototype, "reduce reduceRight", reduces);
    define(prototype, "sort", sorts(true));
    define(prototype, "toSorted", sorts(false));
  }
  defineOnArrays("push unshift", adds);
  define(Array, "from", gathers);
  defineMapModels(finds);
  for (const { prototype } of [Map, Set, WeakMap, WeakSet]) {
    define(prototype, "add set", adds);
    define(prototype, "get has", finds);
    define(prototype, "forEach", visits(false));
  }
  define(globalThis, "Map WeakMap", fills(true));
  define(globalThis, "Set WeakSet", fills(false));
  define(Object, "fromEntries", fills(true));
  define(Object, "entries", lists(true));
  define(Object, "values", lists(false));
  define(Array, "isArray", (call) => {
    state.result = call.mask !== 0;
    return call.run();
  });
  for (const source of [[], "", new Map(), new Set()]) {
    define(Object.getPrototypeOf(source[Symbol.iterator]()), "next", finds);
  }
  const generators = Object.getPrototypeOf(function* () {}).prototype;
  for (const name of ["next", "return", "throw"]) {
    define(generators, name, resumes(name));
  }
  define(Object.getPrototypeOf(generators), "*", (call) =>
    call.code === generators[Symbol.iterator] ? finds(call) : call.under(UNKNOWN),
  );
}

module.exports = { defineCollectionModels, pushes };
