// The assert module. Its own messages are shorter than Node's, and show no difference by lines.
"use strict";
const { deepEqual, looselyEqual } = require("./equality.js");
const { wrongType } = require("./system.js");

/** @typedef {string | Error} Message */

/** @param {unknown} value */
const show = (value) => require("./inspect.js").inspect(value);

class AssertionError extends Error {
  /** @param {{message?: string, actual?: unknown, expected?: unknown, operator?: string}} facts */
  constructor({ message, actual, expected, operator }) {
    super(message ?? `Expected ${operator}: ${show(actual)} and ${show(expected)}`);
    this.name = "AssertionError";
    Object.assign(this, { code: "ERR_ASSERTION", actual, expected, operator });
  }
}

/**
 * @param {Message | undefined} message
 * @param {{actual?: unknown, expected?: unknown, operator: string}} facts
 */
const failed = (message, facts) =>
  message instanceof Error ? message : new AssertionError({ message, ...facts });

/**
 * @param {string} operator
 * @param {(actual: any, expected: any) => boolean} holds
 */
function comparison(operator, holds) {
  /** @param {unknown} actual @param {unknown} expected @param {Message} [message] */
  return (actual, expected, message) => {
    if (!holds(actual, expected)) {
      throw failed(message, { actual, expected, operator });
    }
  };
}

/** @param {unknown} actual @param {Message} [message] */
function ok(actual, message = "The expression evaluated to a falsy value") {
  if (!actual) {
    throw failed(message, { actual, expected: true, operator: "==" });
  }
}

/** @param {Message} [message] */
function fail(message = "Failed") {
  throw failed(message, { operator: "fail" });
}

/**
 * @param {any} error
 * @param {any} expected a class, a predicate, a pattern, or the properties that it must have
 */
function matches(error, expected) {
  if (expected instanceof RegExp) {
    return expected.test(String(error));
  }
  if (typeof expected === "function") {
    if (expected.prototype !== undefined && error instanceof expected) {
      return true;
    }
    const isClass = expected === Error || expected.prototype instanceof Error;
    return !isClass && expected(error) === true;
  }
  const keys = [
    ...Object.keys(expected),
    ...(expected instanceof Error ? ["name", "message"] : []),
  ];
  return keys.every((key) =>
    expected[key] instanceof RegExp && typeof error?.[key] === "string"
      ? expected[key].test(error[key])
      : deepEqual(error?.[key], expected[key], true),
  );
}

/** @param {unknown} action @returns {unknown[]} what it threw, or nothing */
function thrownBy(action) {
  if (typeof action !== "function") {
    throw wrongType("fn", "a function");
  }
  try {
    action();
    return [];
  } catch (error) {
    return [error];
  }
}

/** @param {unknown} action @param {any} [expected] @param {Message} [message] */
function throws(action, expected, message) {
  const thrown = thrownBy(action);
  const facts = { actual: thrown[0], expected, operator: "throws" };
  if (thrown.length === 0) {
    throw failed(message ?? "Missing expected exception.", facts);
  }
  if (expected !== undefined && typeof expected !== "string" && !matches(thrown[0], expected)) {
    throw failed(message, facts);
  }
}

/** @param {unknown} action */
function doesNotThrow(action) {
  for (const actual of thrownBy(action)) {
    throw failed("Got unwanted exception.", { actual, operator: "doesNotThrow" });
  }
}

const common = {
  AssertionError,
  ok,
  fail,
  throws,
  doesNotThrow,
  strictEqual: comparison("strictEqual", Object.is),
  notStrictEqual: comparison("notStrictEqual", (a, b) => !Object.is(a, b)),
  deepStrictEqual: comparison("deepStrictEqual", (a, b) => deepEqual(a, b, true)),
  notDeepStrictEqual: comparison("notDeepStrictEqual", (a, b) => !deepEqual(a, b, true)),
  match: comparison("match", (text, pattern) => typeof text === "string" && pattern.test(text)),
  doesNotMatch: comparison(
    "doesNotMatch",
    (text, pattern) => typeof text === "string" && !pattern.test(text),
  ),
};

/** @type {any} */
const strict = Object.assign(ok.bind(undefined), common, {
  equal: common.strictEqual,
  notEqual: common.notStrictEqual,
  deepEqual: common.deepStrictEqual,
  notDeepEqual: common.notDeepStrictEqual,
});
strict.strict = strict;

module.exports = Object.assign(ok.bind(undefined), common, {
  strict,
  equal: comparison("==", looselyEqual),
  notEqual: comparison("!=", (a, b) => !looselyEqual(a, b)),
  deepEqual: comparison("deepEqual", (a, b) => deepEqual(a, b, false)),
  notDeepEqual: comparison("notDeepEqual", (a, b) => !deepEqual(a, b, false)),
});
