// The objects that came on one tape, and what they held then, so that changes can be found.
"use strict";
const { LIST, kindOf } = require("./kinds.js");
const { demand } = require("./tags.js");

/** @typedef {import("./kinds.js").Kind} Kind */

/** @param {ArrayLike<any>} left @param {ArrayLike<any>} right */
function isSame(left, right) {
  if (left.length !== right.length) {
    return false;
  }
  for (let index = 0; index < left.length; index++) {
    if (left[index] !== right[index] && !Object.is(left[index], right[index])) {
      return false;
    }
  }
  return true;
}

/** Where a list of numbers is on its tape. @typedef {{view: DataView, at: number, count: number, integers: boolean}} Packed */

/** @param {any[]} list @param {Packed} packed */
function isStill(list, { view, at, count, integers }) {
  if (list.length !== count) {
    return false;
  }
  for (let index = 0; index < count; index++) {
    const old = integers
      ? view.getInt32(at + 4 * index, true)
      : view.getFloat64(at + 8 * index, true);
    if (list[index] !== old && !Object.is(list[index], old)) {
      return false;
    }
  }
  return true;
}

class Copies {
  /** @type {({object: object, kind: Kind, values: any[] | Packed} | undefined)[]} */
  #entries = [];
  /** @type {Map<object, number> | undefined} */
  #indexes;
  #references;

  /** @param {import("./references.js").References} references */
  constructor(references) {
    this.#references = references;
  }

  reserve() {
    return this.#entries.push(undefined) - 1;
  }

  /** @param {number} index @param {object} object @param {Kind} kind @param {any[]} values */
  put(index, object, kind, values) {
    this.#entries[index] = { object, kind, values };
  }

  /** @param {object} object @param {Kind} kind @param {any[]} values */
  add(object, kind, values) {
    this.#entries.push({ object, kind, values });
  }

  /** @param {number[]} list @param {Packed} packed */
  addPacked(list, packed) {
    this.#entries.push({ object: list, kind: LIST, values: packed });
  }

  /** @param {number} index */
  at(index) {
    const entry = this.#entries[index];
    demand(entry !== undefined, "a back reference leads nowhere");
    return entry.object;
  }

  /** @param {object} object */
  indexOf(object) {
    if (this.#indexes === undefined) {
      const indexes = (this.#indexes = new Map());
      // The first is the message itself.
      this.#entries.forEach(
        (entry, index) => entry && index > 0 && indexes.set(entry.object, index),
      );
    }
    return this.#indexes.get(object);
  }

  /** The index and the new values of each object that has changed. @returns {[number, any[]][]} */
  changes() {
    const { door, classes } = this.#references;
    /** @type {[number, any[]][]} */
    const changes = [];
    const entries = this.#entries;
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index];
      if (entry === undefined) {
        continue;
      }
      const { object, kind, values } = entry;
      const now = kind === LIST ? /** @type {any[]} */ (object) : kind.values(object, classes);
      door.checkUnwritten(object);
      const isBinary =
        kind !== LIST && (ArrayBuffer.isView(object) || object instanceof ArrayBuffer);
      const isUnchanged = !Array.isArray(values)
        ? isStill(now, values)
        : isBinary
          ? isSame(now[0], values[0])
          : isSame(now, values);
      if (!isUnchanged) {
        door.check(object);
        changes.push([index, LIST.values(now, classes)]);
      }
    }
    return changes;
  }
}

/**
 * Updates the caller's own objects in place.
 * @param {unknown} changes @param {(object | null)[]} sent @param {import("./kinds.js").Classes} classes
 */
function applyChanges(changes, sent, classes) {
  demand(Array.isArray(changes), "changes must be a list");
  for (const change of changes) {
    demand(Array.isArray(change) && Array.isArray(change[1]), "a change needs values");
    const object = Number.isInteger(change[0]) ? sent[change[0]] : null;
    demand(object, "there is no such argument");
    if (
      !Object.isFrozen(object) ||
      ArrayBuffer.isView(object) ||
      object instanceof Map ||
      object instanceof Set
    ) {
      kindOf(object, classes)?.fill(object, change[1]);
    }
  }
}

module.exports = { Copies, applyChanges };
