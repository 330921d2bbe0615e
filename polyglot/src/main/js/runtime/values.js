// Questions about a value that run none of the script's code.
"use strict";

/** @param {unknown} value @returns {value is object} */
const isObject = (value) =>
  (typeof value === "object" && value !== null) || typeof value === "function";

const TypedArray = Object.getPrototypeOf(Uint8Array);

/** @param {object} owner @param {PropertyKey} name @returns {Function} */
const getterOf = (owner, name) =>
  /** @type {Function} */ (Object.getOwnPropertyDescriptor(owner, name)?.get);

const typedBuffer = getterOf(TypedArray.prototype, "buffer");
const viewBuffer = getterOf(DataView.prototype, "buffer");
const typedName = getterOf(TypedArray.prototype, Symbol.toStringTag);

/** @param {ArrayBufferView} view @returns {ArrayBuffer} */
const bufferOf = (view) => (typedName.call(view) ? typedBuffer : viewBuffer).call(view);

/** Whether it is a typed array, and of no subclass. @param {object} object */
function isTypedList(object) {
  const name = typedName.call(object);
  const Kind = name === undefined ? undefined : /** @type {any} */ (globalThis)[name];
  return Kind !== undefined && Object.getPrototypeOf(object) === Kind.prototype;
}

const { toString } = Function.prototype;
/** @param {Function} code @returns {string} */
const sourceOf = (code) => toString.call(code);

/**
 * Adds a field as a literal would: no setter runs, and `__proto__` is a key like any other.
 * @param {any} object @param {PropertyKey} key @param {unknown} value
 */
function defineField(object, key, value) {
  if (key in object) {
    const field = { value, writable: true, enumerable: true, configurable: true };
    Reflect.defineProperty(object, key, field);
  } else {
    object[key] = value;
  }
}

/**
 * @param {object} object @param {PropertyKey} key
 * @returns {{owner: object, property: PropertyDescriptor} | undefined}
 */
function findProperty(object, key) {
  for (let owner = object; owner !== null; owner = Object.getPrototypeOf(owner)) {
    const property = Object.getOwnPropertyDescriptor(owner, key);
    if (property !== undefined) {
      return { owner, property };
    }
  }
  return undefined;
}

/** A subclass of this adds its private fields to any object, even a frozen one, unseen. */
class Stamp {
  /** @param {object} object */
  constructor(object) {
    return object;
  }
}

class LeakError extends Error {}
Object.defineProperty(LeakError.prototype, "name", { value: "LeakError", writable: true });

module.exports = {
  LeakError,
  Stamp,
  TypedArray,
  bufferOf,
  defineField,
  findProperty,
  getterOf,
  isObject,
  isTypedList,
  sourceOf,
};
