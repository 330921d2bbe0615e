// Which builtins are known to do less with their operands than an unknown function might.
"use strict";
const { TypedArray, isObject } = require("../values.js");
const { Callee } = require("./calls.js");
const { UNKNOWN, namespaces } = require("./library.js");
const { has, isDeeplySecret, markWhole } = require("./marks.js");
const { leak, state } = require("./state.js");

/** @typedef {import("./library.js").Rule} Rule */
/** @typedef {import("./calls.js").Model} Model */

/** It may look at everything, and changes nothing. @type {Rule} */
const READS = { deep: true, changes: "nothing", views: true };
/** The same, and its result is its own. @type {Rule} */
const COPIES = { deep: true, changes: "nothing", views: false };
/** It changes nothing, and passes elements on without looking into them. @type {Rule} */
const PASSES = { deep: false, changes: "nothing", views: false };
/** The same, as an iterator does. @type {Rule} */
const VIEWS = { deep: false, changes: "nothing", views: true };
/** It moves elements into or within its receiver. @type {Rule} */
const MOVES = { deep: false, changes: "receiver", views: false };
/** It may look at everything, and keeps what it finds in its receiver. @type {Rule} */
const ABSORBS = { deep: true, changes: "receiver", views: false };

/** @param {any} owner @param {string} names with spaces between, or "*" for all the others @param {Model} model */
function define(owner, names, model) {
  for (const key of names === "*" ? Reflect.ownKeys(owner) : names.split(/\s+/)) {
    const code = Object.getOwnPropertyDescriptor(owner, key)?.value;
    if (typeof code === "function" && key !== "constructor") {
      Callee.set(code, model);
    }
  }
}

/** An array's methods also work on any other object, whose fields have labels of their own. @param {string} names @param {Model} model */
function defineOnArrays(names, model) {
  define(Array.prototype, names, (call) => {
    if (Array.isArray(call.self)) {
      return model(call);
    }
    const value = call.under(UNKNOWN);
    if (state.result && isObject(call.self)) {
      markWhole(call.self);
    }
    return value;
  });
}

/** @param {unknown} value */
const isLibraryFunction = (value) =>
  typeof value === "function" && typeof Callee.of(value) !== "string";

/**
 * A library function that is given as a callback could change anything that it is given.
 * @param {Rule} rule @returns {Model}
 */
const follows = (rule) => (call) =>
  call.under(rule.deep && call.args.some(isLibraryFunction) ? UNKNOWN : rule);

/**
 * For methods that turn their arguments from some position on into numbers, and so look into them.
 * @param {Rule} rule @param {number} first @param {number} [end] @returns {Model}
 */
const withIndexes = (rule, first, end) => (call) =>
  call.under(call.args.slice(first, end).some(isObject) ? { ...rule, deep: true } : rule);

/** @param {string} exit @returns {Model} */
const output = (exit) => (call) => {
  if (call.mask !== 0 || call.args.some((value) => isDeeplySecret(value))) {
    // If a secret chose the callee, then even its name would tell of it.
    leak(call.mask & 1 ? "its output" : exit, call.site);
    // Only a trace gets here, and it has given its warning.
    const outer = state.frame;
    state.frame = null;
    try {
      return call.run();
    } finally {
      state.frame = outer;
    }
  }
  return call.under(COPIES);
};

/** A global or sticky expression remembers where it matched. @type {Model} */
const matches = (call) => {
  const remembers = [call.self, ...call.args].some(
    (value) => value instanceof RegExp && (value.global || value.sticky),
  );
  return remembers ? call.under({ ...UNKNOWN, views: false }) : follows(READS)(call);
};

function defineLanguageRules() {
  defineOnArrays("pop shift reverse", follows(MOVES));
  defineOnArrays("copyWithin", withIndexes(MOVES, 0));
  defineOnArrays("fill", withIndexes(MOVES, 1));
  defineOnArrays("splice", withIndexes(MOVES, 0, 2));
  defineOnArrays("at slice", withIndexes(PASSES, 0));
  defineOnArrays("includes indexOf lastIndexOf", withIndexes(PASSES, 1));
  defineOnArrays("with", withIndexes(PASSES, 0, 1));
  defineOnArrays("toSpliced", withIndexes(PASSES, 0, 2));
  defineOnArrays("entries keys values", follows(VIEWS));
  defineOnArrays("concat toReversed", (call) =>
    call.under(
      call.args.some((part) => isObject(part) && Symbol.isConcatSpreadable in part)
        ? COPIES
        : PASSES,
    ),
  );
  defineOnArrays("flat join toString toLocaleString", follows(COPIES));
  define(TypedArray.prototype, "copyWithin fill reverse set sort", follows(ABSORBS));
  define(Array, "of", follows(PASSES));
  for (const type of [TypedArray, Map, Set]) {
    define(type.prototype, "entries keys values", follows(VIEWS));
  }
  for (const type of [Map, Set, WeakMap, WeakSet]) {
    define(type.prototype, "clear delete", follows(MOVES));
  }
  define(RegExp.prototype, "exec test", matches);
  define(RegExp.prototype, "toString", follows(COPIES));
  define(
    Object,
    "freeze getOwnPropertyNames getPrototypeOf is isFrozen keys seal",
    follows(PASSES),
  );
  define(Object, "hasOwn", withIndexes(PASSES, 1));
  define(Object, "getOwnPropertyDescriptor getOwnPropertyDescriptors", follows(COPIES));
  define(Object.prototype, "hasOwnProperty propertyIsEnumerable", withIndexes(PASSES, 0));
  define(Object.prototype, "isPrototypeOf valueOf", follows(PASSES));
  define(Object.prototype, "toString", (call) =>
    call.under(has(call.self, Symbol.toStringTag) ? COPIES : PASSES),
  );
  define(
    Set.prototype,
    "difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union",
    follows(COPIES),
  );
  [Object, Map].forEach((owner) => define(owner, "groupBy", follows(COPIES)));
  define(Reflect, "getPrototypeOf ownKeys", follows(PASSES));
  define(Reflect, "get getOwnPropertyDescriptor has", follows(COPIES));
  define(Error, "captureStackTrace", follows(PASSES));
  for (const owner of [Date.prototype, DataView.prototype]) {
    const setters = Object.getOwnPropertyNames(owner).filter((name) => name.startsWith("set"));
    define(owner, setters.join(" "), follows(ABSORBS));
    define(owner, "*", follows(COPIES));
  }
  for (const type of [String, Number, Boolean, BigInt, Symbol, Error, TypedArray]) {
    define(type, "*", follows(READS));
    define(type.prototype, "*", follows(READS));
  }
  for (const owner of [Math, JSON, Date]) {
    define(owner, "*", follows(COPIES));
  }
  define(globalThis, "Array Boolean Object", follows(PASSES));
  define(
    globalThis,
    `AggregateError ArrayBuffer BigInt Date Error EvalError Number RangeError ReferenceError RegExp
     String Symbol SyntaxError TypeError URIError decodeURI decodeURIComponent encodeURI
     encodeURIComponent isFinite isNaN parseFloat parseInt`,
    follows(COPIES),
  );
  const views = Object.getOwnPropertyNames(globalThis).filter((name) =>
    /\d(Clamped)?Array$/.test(name),
  );
  define(globalThis, `DataView ${views.join(" ")}`, follows(READS));
  [globalThis, Math, JSON, Reflect].forEach((namespace) => namespaces.add(namespace));
}

/** @param {Record<string, any>} globals of the stand-ins */
function defineNodeRules({ console, process, performance }) {
  for (const name of Object.keys(console)) {
    define(console, name, output(`console.${name}`));
  }
  define(process.stdout, "write", output("process.stdout.write"));
  define(process.stderr, "write", output("process.stderr.write"));
  define(process, "exit", output("process.exit"));
  [console, process, performance].forEach((namespace) => namespaces.add(namespace));
}

/** @param {string} name @param {any} module one of the stand-ins, which keep no values */
function defineModuleRules(name, module) {
  if (namespaces.has(module)) {
    return;
  }
  namespaces.add(module);
  if (name.startsWith("assert")) {
    // These catch an exception, and hand it on without its label.
    define(module, "doesNotThrow throws", (call) => Object.assign(call, { mask: 1 }).under(COPIES));
  }
  if (name === "fs") {
    define(module, "appendFileSync writeFileSync", output("a file"));
  }
  define(module, "*", follows(READS));
  if (name === "crypto") {
    define(Object.getPrototypeOf(module.createHash("sha256")), "*", follows(ABSORBS));
  }
  if (name === "buffer") {
    const { prototype } = module.Buffer;
    const writers = Object.getOwnPropertyNames(prototype).filter((key) =>
      /^(write|fill|swap)/.test(key),
    );
    define(module.Buffer, "*", follows(READS));
    define(prototype, writers.join(" "), follows(ABSORBS));
    define(prototype, "copy", follows(UNKNOWN));
    define(prototype, "*", follows(READS));
  }
}

module.exports = {
  COPIES,
  MOVES,
  PASSES,
  VIEWS,
  define,
  defineLanguageRules,
  defineModuleRules,
  defineNodeRules,
  defineOnArrays,
};
