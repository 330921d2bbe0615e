// structuredClone.
"use strict";

const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const UNCLONABLE = [Promise, WeakMap, WeakSet, WeakRef, Symbol];

/**
 * A new object of the same kind, without the values that it holds.
 * @param {any} value
 * @param {(value: unknown) => any} copy
 * @returns {any}
 */
function blankOf(value, copy) {
  if (Array.isArray(value)) {
    return new Array(value.length);
  }
  if (ArrayBuffer.isView(value)) {
    const view = /** @type {Uint8Array} */ (value);
    const Kind = Reflect.get(globalThis, view[Symbol.toStringTag]);
    return new Kind(copy(view.buffer), view.byteOffset, view.length ?? view.byteLength);
  }
  if (value instanceof ArrayBuffer) {
    return value.slice(0);
  }
  if (value instanceof Error) {
    const Kind = ERRORS.find(({ name }) => name === value.name) ?? Error;
    return new Kind(value.message, "cause" in value ? { cause: copy(value.cause) } : {});
  }
  if (value instanceof Date) {
    return new Date(value.getTime());
  }
  if (value instanceof RegExp) {
    return new RegExp(value.source, value.flags);
  }
  if ([Number, String, Boolean, BigInt].some((Kind) => value instanceof Kind)) {
    return Object(value.valueOf());
  }
  if (value instanceof Map) {
    return new Map();
  }
  return value instanceof Set ? new Set() : {};
}

/** @param {unknown} original */
function structuredClone(original) {
  const copies = new Map();

  /** @param {any} value @returns {any} */
  function copy(value) {
    const type = typeof value;
    if (type === "function" || type === "symbol" || UNCLONABLE.some((K) => value instanceof K)) {
      throw Object.assign(new Error("A value could not be cloned."), { name: "DataCloneError" });
    }
    if (type !== "object" || value === null) {
      return value;
    }
    if (copies.has(value)) {
      return copies.get(value);
    }
    const made = blankOf(value, copy);
    copies.set(value, made);
    if (made instanceof Map) {
      for (const [key, item] of value) {
        made.set(copy(key), copy(item));
      }
    } else if (made instanceof Set) {
      for (const item of value) {
        made.add(copy(item));
      }
    } else if (Array.isArray(made) || made.constructor === Object) {
      // Defined and not assigned, so that "__proto__" is a key like any other.
      const open = { writable: true, enumerable: true, configurable: true };
      for (const key of Object.keys(value)) {
        Object.defineProperty(made, key, { ...open, value: copy(value[key]) });
      }
    }
    return made;
  }
  return copy(original);
}

module.exports = { structuredClone };
