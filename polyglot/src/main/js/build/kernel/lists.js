// Which lists each name and expression of a kernel may stand for, at any time and in any call.
"use strict";

/**
 * A list is known by the node that makes it, or by one of the names below. A value with no origin
 * is neither a list nor a string.
 * @typedef {(import("../syntax.js").Node | string)[]} Origins
 */

/** All that the arguments and the public variables reach on entry. */
const GIVEN = "given";
/** All that the secret variables reach on entry, which may be the same lists. */
const HELD = "held";
const TEXT = "text";

/** @param {Origins[number]} origin */
const isOld = (origin) => origin === GIVEN || origin === HELD;

class Lists {
  changed = false;
  /** @type {Map<unknown, Set<Origins[number]>>} */
  #origins = new Map();
  /** For each list, the key under which its elements' origins are. @type {Map<unknown, object>} */
  #contents = new Map();
  /** The key of what is stored in a list that is older than the call. */
  #old = {};
  /** The key of what is made secret. */
  #kept = {};

  /** @param {unknown} key a node, a binding or a variable @returns {Origins} */
  at(key) {
    return [...(this.#origins.get(key) ?? [])];
  }

  /** @param {unknown} key @param {Origins} origins */
  add(key, origins) {
    const before = this.#origins.get(key) ?? new Set();
    const after = new Set([...before, ...origins]);
    this.#origins.set(key, after);
    this.changed ||= after.size > before.size;
  }

  /** @param {import("../syntax.js").Node} node @param {Origins} elements @returns {Origins} */
  make(node, elements) {
    this.#contents.set(node, this.#contents.get(node) ?? {});
    this.store([node], elements);
    return [node];
  }

  /** @param {Origins} lists @param {Origins} elements */
  store(lists, elements) {
    for (const list of lists.filter((origin) => origin !== TEXT)) {
      this.add(isOld(list) ? this.#old : this.#contents.get(list), elements);
    }
  }

  /** @param {Origins} lists @returns {Origins} */
  elementsOf(lists) {
    return lists.flatMap((list) => {
      if (list === TEXT) {
        return [TEXT];
      }
      return isOld(list) ? [list, ...this.at(this.#old)] : this.at(this.#contents.get(list));
    });
  }

  /** @param {Origins} origins of a value that becomes secret */
  keep(origins) {
    this.add(this.#kept, origins);
  }

  /** @param {Origins} origins @returns {Origins} those, and all that they hold */
  reach(origins) {
    const reached = new Set(origins);
    reached.forEach((list) => this.elementsOf([list]).forEach((part) => reached.add(part)));
    return [...reached];
  }

  /** The nodes whose lists may outlast the call other than by declassify. */
  lasting() {
    const reached = this.reach([HELD, ...this.at(this.#kept)]);
    return new Set(reached.filter((origin) => typeof origin !== "string"));
  }
}

module.exports = { GIVEN, HELD, Lists, TEXT, isOld };
