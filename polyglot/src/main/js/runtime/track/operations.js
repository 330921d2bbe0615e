// The operations of the language that may run hidden code, or that store a label on the heap.
"use strict";
const { defineField, isObject } = require("../values.js");
const { call } = require("./calls.js");
const { failed } = require("./exceptions.js");
const { inLibrary } = require("./library.js");
const { has, heap, isWhole, markField, markWhole, overwrite, unmarkField } = require("./marks.js");
const { leak, state } = require("./state.js");

const plainHasInstance = Function.prototype[Symbol.hasInstance];

/**
 * Turns an operand into a primitive as the engine would, but with labels. Leaves its label in the
 * register.
 * @param {any} value @param {"default" | "number" | "string"} hint @param {boolean} label
 * @param {number} site
 */
function coerce(value, hint, label, site) {
  if (!isObject(value)) {
    state.result = label;
    return value;
  }
  const object = /** @type {any} */ (value);
  const names = hint === "string" ? ["toString", "valueOf"] : ["valueOf", "toString"];
  const isExotic = (object[Symbol.toPrimitive] ?? null) !== null;
  for (const name of isExotic ? [Symbol.toPrimitive] : names) {
    const method = object[name];
    if (typeof method === "function") {
      const secret = label || has(object, name);
      const result = call(method, object, isExotic ? [hint] : [], secret ? 1 : 0, site);
      if (!isObject(result)) {
        state.result ||= secret;
        return result;
      }
    }
  }
  throw failed(new TypeError("Cannot convert object to primitive value"), false, site);
}

/** `==`, of which the register gets what coercion adds to the label. @param {any} left @param {any} right @param {boolean} label @param {number} site */
function looselyEqual(left, right, label, site) {
  if (isObject(left) === isObject(right) || (left ?? null) === null || (right ?? null) === null) {
    state.result = label;
    return left == right;
  }
  return isObject(left)
    ? coerce(left, "default", label, site) == right
    : left == coerce(right, "default", label, site);
}

/** @param {unknown} value @param {any} type @param {boolean} label @param {number} site */
function instanceOf(value, type, label, site) {
  const test = type?.[Symbol.hasInstance];
  if (test === plainHasInstance || typeof test !== "function") {
    state.result = label;
    return /** @type {any} */ (value) instanceof type;
  }
  const result = Boolean(call(test, type, [value], label ? 3 : 0, site));
  state.result ||= label;
  return result;
}

/** Comes before a secret name is looked up. @param {any} object @param {number} site */
function secretKey(object, site) {
  if (object === null || object === undefined) {
    throw failed(new TypeError(`Cannot use properties of ${object}`), false, site);
  }
  if (heap.remote.has(object)) {
    leak("the name of a member of the host's object", site);
  }
}

/**
 * Comes before a secret is stored, or anything is stored under a secret key.
 * @param {any} object @param {PropertyKey | null} key null if it is secret @param {number} site
 * @returns {unknown} the object if it is now secret as a whole, and further stores need no call
 */
function store(object, key, site) {
  if (!isObject(object)) {
    return null;
  }
  if (isWhole(object) || key === null || Array.isArray(object) || ArrayBuffer.isView(object)) {
    refuseRemote(object, site);
    markWhole(object);
    return object;
  }
  if (!has(object, key) || heap.indirect) {
    refuseRemote(object, site);
    markField(object, key);
  }
  return null;
}

/**
 * The engine makes a number of an object that is stored in a typed array or as a length, and no
 * label follows that.
 * @param {unknown} object @param {PropertyKey} key @param {unknown} value
 */
function converting(object, key, value) {
  if (
    isObject(value) &&
    (ArrayBuffer.isView(object) || (key === "length" && Array.isArray(object)))
  ) {
    markWhole(object);
  }
}

/** The same ahead of time, where the key is not known yet. @param {unknown} object */
const storeInList = (object) =>
  Array.isArray(object) || ArrayBuffer.isView(object) ? store(object, null, 0) : null;

/** @param {object} object @param {number} site */
function refuseRemote(object, site) {
  if (heap.remote.has(object)) {
    leak("a field of the host's object", site);
  }
}

/** Sets the label of a field that is about to be assigned. @param {unknown} object @param {PropertyKey} key @param {boolean} label @param {number} site */
function assign(object, key, label, site) {
  if (label) {
    store(object, key, site);
  } else {
    overwrite(object, key);
  }
}

/** A getter labels its own field as it returns. @param {unknown} object @param {PropertyKey | null} key null if unknown @param {boolean} label */
function labelField(object, key, label) {
  if (!isObject(object)) {
    return;
  }
  if (key === null) {
    if (label) {
      markWhole(object);
    }
  } else {
    (label ? markField : unmarkField)(object, key);
  }
}

/**
 * Copies fields with their labels, for a spread, a rest property or Object.assign.
 * @param {any} target @param {any} source @param {boolean} label @param {PropertyKey[]} [except]
 * @param {(target: any, key: PropertyKey, value: unknown) => void} [put]
 */
function copyFields(target, source, label, except = [], put = defineField) {
  const { site } = state;
  const from = Object(source ?? {});
  const skipped = except.map((key) => (typeof key === "symbol" ? key : String(key)));
  const keysAreSecret = label || isWhole(from);
  if (keysAreSecret) {
    store(target, null, site);
  }
  for (const key of Reflect.ownKeys(from)) {
    if (Object.prototype.propertyIsEnumerable.call(from, key) && !skipped.includes(key)) {
      const value = from[key];
      const secret = keysAreSecret || has(from, key);
      assign(target, key, secret, site);
      converting(target, key, value);
      inLibrary(secret, false, site, () => put(target, key, value));
    }
  }
  return target;
}

module.exports = {
  assign,
  coerce,
  converting,
  copyFields,
  instanceOf,
  labelField,
  looselyEqual,
  secretKey,
  store,
  storeInList,
};
