// Makes a public version of a value. The original stays secret for all who hold it.
"use strict";
const { TypedArray, bufferOf, isObject } = require("../values.js");
const { prototypes } = require("./calls.js");
const { heap, isDeeplySecret } = require("./marks.js");

/**
 * An empty object of the same kind, or null if only its maker could copy it: then it stays secret.
 * @param {any} object
 */
function blankLike(object) {
  const prototype = Object.getPrototypeOf(object);
  if (Array.isArray(object)) {
    return [];
  }
  if (object instanceof TypedArray) {
    const { byteOffset, byteLength } = /** @type {Uint8Array} */ (object);
    const bytes = bufferOf(/** @type {Uint8Array} */ (object));
    const Kind = /** @type {any} */ (globalThis)[object[Symbol.toStringTag]];
    return new Kind(bytes.slice(byteOffset, byteOffset + byteLength));
  }
  if (prototypes.get(prototype) === true) {
    return null;
  }
  for (const Kind of [Map, Set, Error]) {
    if (object instanceof Kind) {
      return new /** @type {any} */ (Kind)();
    }
  }
  if (object instanceof Date) {
    return new Date(object.getTime());
  }
  if (object instanceof RegExp) {
    return new RegExp(object);
  }
  if (object instanceof ArrayBuffer) {
    return object.slice(0);
  }
  const isPlain = prototype === null || prototype === Object.prototype;
  return isPlain || prototypes.has(prototype) ? {} : null;
}

/** @param {any} value @param {Map<object, object>} copies @returns {any} */
function copyOf(value, copies) {
  if (typeof value !== "object" || value === null || heap.remote.has(value)) {
    return value;
  }
  if (copies.has(value)) {
    return copies.get(value);
  }
  const copy = blankLike(value);
  if (copy === null) {
    return value;
  }
  copies.set(value, copy);
  if (copy instanceof Map) {
    for (const [key, part] of Map.prototype.entries.call(value)) {
      copy.set(copyOf(key, copies), copyOf(part, copies));
    }
  } else if (copy instanceof Set) {
    for (const part of Set.prototype.values.call(value)) {
      copy.add(copyOf(part, copies));
    }
  }
  for (const key of ArrayBuffer.isView(value) ? [] : Reflect.ownKeys(value)) {
    const property = /** @type {PropertyDescriptor} */ (
      Object.getOwnPropertyDescriptor(value, key)
    );
    if ("value" in property) {
      property.value = copyOf(property.value, copies);
    }
    Object.defineProperty(copy, key, property);
  }
  return Object.setPrototypeOf(copy, Object.getPrototypeOf(value));
}

/** @param {unknown} value */
function declassify(value) {
  return isObject(value) && isDeeplySecret(value) ? copyOf(value, new Map()) : value;
}

module.exports = { declassify };
