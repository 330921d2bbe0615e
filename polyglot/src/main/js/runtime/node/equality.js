// Deep equality, strict and loose, as assert and util define it.
"use strict";

/** @typedef {(left: any, right: any) => boolean} Equal */

/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null;

/** @param {unknown} value */
const tagOf = (value) => Object.prototype.toString.call(value);

/** @param {unknown} left @param {unknown} right */
const looselyEqual = (left, right) => left == right || Object.is(left, right);

/** @param {object} value @param {boolean} strict */
const keysOf = (value, strict) =>
  (strict ? Reflect.ownKeys(value) : Object.keys(value)).filter((key) =>
    Object.prototype.propertyIsEnumerable.call(value, key),
  );

/**
 * What an object holds outside its enumerable properties, apart from a collection's entries.
 * @param {any} value
 * @returns {unknown[]}
 */
function innardsOf(value) {
  if (Array.isArray(value)) {
    return [value.length];
  }
  if (value instanceof Error) {
    return [value.name, value.message];
  }
  if (value instanceof RegExp) {
    return [value.source, value.flags, value.lastIndex];
  }
  if (value instanceof ArrayBuffer) {
    return [new Uint8Array(value)];
  }
  if (value instanceof DataView) {
    return [new Uint8Array(value.buffer, value.byteOffset, value.byteLength)];
  }
  const boxed = [Date, Number, String, Boolean, BigInt].some((Kind) => value instanceof Kind);
  return boxed ? [value.valueOf()] : [];
}

/** @param {unknown[]} left @param {unknown[]} right @param {Equal} equal */
function equalInAnyOrder(left, right, equal) {
  return (
    left.length === right.length &&
    left.every((item) => {
      const at = right.findIndex((other) => equal(item, other));
      return at >= 0 && right.splice(at, 1).length === 1;
    })
  );
}

/** @param {unknown} actual @param {unknown} expected @param {boolean} strict */
function deepEqual(actual, expected, strict) {
  /** @type {[object, object][]} the pairs that are being compared, which a cycle meets again */
  const path = [];

  /** @type {Equal} */
  function equal(left, right) {
    if (!isObject(left) || !isObject(right)) {
      return strict
        ? Object.is(left, right)
        : isObject(left) === isObject(right) && looselyEqual(left, right);
    }
    if (left === right || path.some((pair) => pair[0] === left && pair[1] === right)) {
      return true;
    }
    path.push([left, right]);
    const result = equalObjects(left, right);
    path.pop();
    return result;
  }

  /** @type {Equal} */
  function equalObjects(left, right) {
    const [keys, otherKeys] = [keysOf(left, strict), new Set(keysOf(right, strict))];
    const otherInnards = innardsOf(right);
    const collection = left instanceof Map || left instanceof Set;
    return (
      tagOf(left) === tagOf(right) &&
      (!strict || Object.getPrototypeOf(left) === Object.getPrototypeOf(right)) &&
      innardsOf(left).every((item, at) => equal(item, otherInnards[at])) &&
      keys.length === otherKeys.size &&
      keys.every((key) => otherKeys.has(key) && equal(left[key], right[key])) &&
      (!collection || equalInAnyOrder([...left], [...right], equal))
    );
  }
  return equal(actual, expected);
}

module.exports = { deepEqual, looselyEqual };
