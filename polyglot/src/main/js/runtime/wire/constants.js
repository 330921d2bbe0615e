// The constants of which each side has its own. They keep their identity when they cross, as the
// members of an enumeration must, and a change that the build did not foresee is noticed.
"use strict";
const { isObject } = require("../values.js");
const { Copies } = require("./copies.js");
const { DICTIONARY, LIST, kindOf } = require("./kinds.js");
const { demand } = require("./tags.js");

/** A constant with more values is data, which would take too long to compare. */
const MOST_VALUES = 4096;
/** Each of the first so many crossings looks for changes, and later one in so many. */
const PERIOD = 64;

/**
 * @typedef {object} Constant
 * @property {unknown[]} parts its objects and symbols, in the same order on both sides
 * @property {Copies} copies
 * @property {boolean} mayEnter the script froze it, and so does not mean to change any part
 */

class Constants {
  /** @type {Map<unknown, Constant>} */
  #byVariable = new Map();
  /** @type {Map<unknown, [number, number]>} */
  #places = new Map();
  /** Those that have been named on a tape since they were last compared. @type {Set<unknown>} */
  #sent = new Set();
  #crossings = 0;
  #references;

  /** @param {import("./references.js").References} references */
  constructor(references) {
    this.#references = references;
  }

  /** @param {number} id a variable that has just been defined @param {unknown} root its value */
  add(id, root) {
    const { classes, peer } = this.#references;
    const copies = new Copies(this.#references);
    const parts = new Set(isPart(root) ? [root] : []);
    let mayEnter = Object.isFrozen(root);
    let count = 0;
    for (const object of /** @type {Set<any>} */ (parts)) {
      if (typeof object === "symbol") {
        continue;
      }
      const kind = kindOf(object, classes);
      const isBinary = ArrayBuffer.isView(object) || object instanceof ArrayBuffer;
      const values = kind?.values(object, classes) ?? [];
      count += isBinary ? object.byteLength : values.length;
      if (kind === null || count > MOST_VALUES) {
        return;
      }
      mayEnter &&= kind === DICTIONARY || kind === LIST;
      copies.add(object, kind, values);
      values.filter((value) => !isBinary && isPart(value)).forEach((value) => parts.add(value));
    }
    if (parts.size > 0) {
      this.#byVariable.set(id, { parts: [...parts], copies, mayEnter });
    }
    [...parts].forEach((part, index) => {
      if (!peer.modules.isHost || mayEnter || typeof part === "symbol") {
        this.#places.set(part, [id, index]);
      }
    });
  }

  /** Its variable and its index there, if it crosses as itself. @param {unknown} value */
  placeOf(value) {
    const place = this.#places.get(value);
    if (place !== undefined) {
      this.#sent.add(place[0]);
    }
    return place;
  }

  /** @param {unknown} id @param {unknown} index */
  at(id, index) {
    const constant = this.#byVariable.get(id);
    const part = Number.isInteger(index) ? constant?.parts[Number(index)] : undefined;
    demand(constant !== undefined && part !== undefined, "there is no such constant");
    if (!this.#references.peer.modules.isHost && typeof part !== "symbol") {
      // Else the host could hand it to a function that changes its argument.
      demand(constant.mayEnter, "that constant is not frozen");
      constant.parts.forEach((each) => Object.freeze(each));
    }
    return part;
  }

  /** Called at each crossing. @returns {number | undefined} a variable whose content has changed */
  findChanged() {
    const isDue = ++this.#crossings < PERIOD || this.#crossings % PERIOD === 0;
    for (const id of isDue ? this.#byVariable.keys() : this.#sent) {
      if (this.#byVariable.get(id)?.copies.changes().length) {
        return Number(id);
      }
      this.#sent.delete(id);
    }
    return undefined;
  }
}

/** @param {unknown} value */
const isPart = (value) => isObject(value) || typeof value === "symbol";

module.exports = { Constants };
