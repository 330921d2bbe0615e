// The util module.
"use strict";
const { deepEqual } = require("./equality.js");
const { format } = require("./format.js");
const { inspect } = require("./inspect.js");

const { TextDecoder, TextEncoder } = /** @type {any} */ (globalThis);

/** @param {unknown} left @param {unknown} right */
const isDeepStrictEqual = (left, right) => deepEqual(left, right, true);

/** @param {Function} original takes a callback of an error and a result last */
function promisify(original) {
  /** @this {unknown} @param {unknown[]} values */
  return function (...values) {
    return new Promise((resolve, reject) => {
      /** @param {unknown} error @param {unknown} result */
      const settle = (error, result) => (error ? reject(error) : resolve(result));
      original.call(this, ...values, settle);
    });
  };
}

module.exports = { TextDecoder, TextEncoder, format, inspect, isDeepStrictEqual, promisify };
