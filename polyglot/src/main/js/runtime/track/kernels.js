// Lets a kernel run without labels, if nothing that it can reach would run other code.
"use strict";
const { isObject, isTypedList } = require("../values.js");
const { failed, isInFlight } = require("./exceptions.js");
const { heap, isWhole, markDeeply, markWhole } = require("./marks.js");

/** @typedef {import("../wire/reader.js").Content} Content */

/** By how many milliseconds a kernel's checks may outlast its work before it keeps to labels. */
const PATIENCE = 1000;
const { now } = Date;

/** The function that the door is calling, whose arguments no script has had yet. @type {{code: unknown, content: Content} | null} */
let arrival = null;

/** @template T @param {unknown} code @param {Content} content of its arguments @param {() => T} call */
function arriving(code, content, call) {
  arrival = { code, content };
  try {
    return call();
  } finally {
    arrival = null;
  }
}

/** Adds a list's elements to `todo`, unless it is more than a list. Runs no getter. @param {any} list @param {unknown[]} todo */
function open(list, todo) {
  if (heap.remote.has(list)) {
    return false;
  }
  if (isTypedList(list)) {
    return !Object.hasOwn(list, "length") && Reflect.ownKeys(list).length === list.length;
  }
  if (!Array.isArray(list) || Object.getPrototypeOf(list) !== Array.prototype) {
    return false;
  }
  for (const key of Reflect.ownKeys(list)) {
    const property = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(list, key));
    const isIndex = typeof key === "string" && String(Number(key) >>> 0) === key;
    if (!("value" in property) || !(isIndex || key === "length")) {
      return false;
    }
    if (typeof property.value !== "number") {
      todo.push(property.value);
    }
  }
  return true;
}

/** @param {unknown[]} todo is used up @param {boolean} takesText */
function isPlain(todo, takesText) {
  const visited = new Set();
  while (todo.length > 0) {
    const value = todo.pop();
    if (typeof value === "symbol" || (typeof value === "string" && !takesText)) {
      return false;
    }
    if (isObject(value) && !visited.has(value) && !(visited.add(value) && open(value, todo))) {
      return false;
    }
  }
  return true;
}

/** @param {[string, unknown]} entry a name, and what it stands for */
const isBuiltin = ([name, value]) => Object.is(value, Reflect.get(globalThis, name));

class Guard {
  #credit = PATIENCE;
  #read;
  #takesText;

  /**
   * @param {() => {self: Function, data: unknown[], callees: unknown[], builtins: object}} read
   *     what the names that the copy uses stand for in its module
   * @param {boolean} takesText whether no subscript could be a string
   */
  constructor(read, takesText) {
    this.#read = read;
    this.#takesText = takesText;
  }

  /** @param {unknown[]} args */
  admits(args) {
    const arrived = arrival;
    arrival = null;
    if (this.#credit < 0) {
      return false;
    }
    const start = now();
    try {
      const { self, data, callees, builtins } = this.#read();
      const content = arrived?.code === self ? arrived.content : "objects";
      const isKnown = content === "numbers" || (content === "text" && this.#takesText);
      return (
        Object.entries(builtins).every(isBuiltin) &&
        callees.every((code) => typeof code === "function") &&
        isPlain(isKnown ? data : [...data, ...args], this.#takesText)
      );
    } catch {
      // A variable is not declared yet, which matters only if the labelled code comes to it.
      return false;
    } finally {
      this.#credit -= now() - start;
    }
  }

  /** @param {Function} copy @param {unknown[]} args */
  run(copy, args) {
    const start = now();
    const value = Reflect.apply(copy, undefined, args);
    this.#credit += now() - start;
    return value;
  }
}

/** A list that gets secrets. @template T @param {T} list */
function marked(list) {
  if (isObject(list)) {
    markWhole(list);
  }
  return list;
}

/** A value for a secret variable. @template T @param {T} value */
const held = (value) => (isWhole(value) ? value : markDeeply(value));

/**
 * A subscript that is no number. The host could have a list turned into a name such as __proto__,
 * which leads out of the data that the guard has seen.
 * @param {unknown} key
 */
function index(key) {
  if ((isObject(key) || typeof key === "string") && /[a-z]/i.test(String(key))) {
    throw new TypeError("A list's index must be a number.");
  }
  return key;
}

/** The engine's message may quote any operand. @param {unknown} error @param {number} site */
const withhold = (error, site) => (isInFlight(error) ? error : failed(error, true, site));

module.exports = { arriving, kernels: { Guard, held, index, marked, withhold } };
