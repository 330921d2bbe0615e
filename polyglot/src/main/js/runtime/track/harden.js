// Freezes the builtins inside. The tracker and the encoder call them with secrets, so neither a
// script nor a key from the host, such as __proto__, may put other code in their place.
"use strict";
const { defineField, isObject } = require("../values.js");
const { has, markWhole, noteInheritance } = require("./marks.js");

/** Objects may still assign their own version of these, which a frozen prototype would forbid. */
const OVERRIDDEN = new Set(
  "hasOwnProperty message name toJSON toLocaleString toString valueOf".split(" "),
);

/** @param {string} name */
const refusal = (name) =>
  function () {
    throw new TypeError(`${name} is not available in the enclave.`);
  };

/** Removes the ways to run untracked code, to read source, and to see the last match. */
function close() {
  const samples = [function () {}, function* () {}, async function () {}, async function* () {}];
  for (const prototype of samples.map((sample) => Object.getPrototypeOf(sample))) {
    const value = Object.assign(refusal("Function"), { prototype });
    Object.defineProperty(prototype, "constructor", { value });
  }
  globalThis.eval = refusal("eval");
  globalThis.Function = /** @type {any} */ (Function.prototype.constructor);
  Function.prototype.toString = () => "function () { [native code] }";
  for (const name of Object.getOwnPropertyNames(RegExp)) {
    if (Object.getOwnPropertyDescriptor(RegExp, name)?.get !== undefined) {
      Reflect.deleteProperty(RegExp, name);
    }
  }
  for (const name of ["Getter", "Setter"]) {
    Reflect.deleteProperty(Object.prototype, `__define${name}__`);
    Reflect.deleteProperty(Object.prototype, `__lookup${name}__`);
  }
  Object.defineProperty(Object.prototype, "__proto__", {
    set(prototype) {
      if (prototype === null || isObject(prototype)) {
        noteInheritance(prototype);
        if (has(this, "__proto__")) {
          markWhole(this);
        }
        Object.setPrototypeOf(this, prototype);
      }
    },
  });
}

/** @param {object} prototype */
function allowOverriding(prototype) {
  for (const key of OVERRIDDEN) {
    const { value, writable } = Object.getOwnPropertyDescriptor(prototype, key) ?? {};
    if (writable) {
      Object.defineProperty(prototype, key, {
        get: () => value,
        set(own) {
          defineField(this, key, own);
        },
      });
      Object.freeze(value);
    }
  }
  // Printing finds a class by this field, so it cannot be an accessor. No secret is given to it.
  for (const key of Reflect.ownKeys(Object.seal(prototype))) {
    if (key !== "constructor" && Object.getOwnPropertyDescriptor(prototype, key)?.writable) {
      Object.defineProperty(prototype, key, { writable: false });
    }
  }
}

function harden() {
  close();
  const errors = [Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
  const extended = [Object, Function, ...errors].map((type) => type.prototype);
  extended.forEach(allowOverriding);
  const iterators = [[], "", new Map(), new Set()].map((source) => source[Symbol.iterator]());
  /** @type {Set<any>} */
  const builtins = new Set([...iterators, function* () {}, "".matchAll(/./g)]);
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    const property = /** @type {PropertyDescriptor} */ (
      Object.getOwnPropertyDescriptor(globalThis, name)
    );
    // The stand-ins for Node are enumerable, and only the script uses them.
    if (!property.enumerable && isObject(property.value) && property.value !== globalThis) {
      builtins.add(property.value);
      Object.defineProperty(globalThis, name, {
        ...property,
        writable: false,
        configurable: false,
      });
    }
  }
  for (const builtin of builtins) {
    if (!extended.includes(builtin)) {
      Object.freeze(builtin);
    }
    for (const next of [Object.getPrototypeOf(builtin), builtin.prototype]) {
      if (isObject(next)) {
        builtins.add(next);
      }
    }
  }
}

module.exports = { harden };
