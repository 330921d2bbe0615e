// Reads a tape, which may be hostile. It builds only the listed kinds, and runs none of the
// script's code.
"use strict";
const { isTypedList } = require("../values.js");
const { Copies } = require("./copies.js");
const { BYTES, BY_NAME, DICTIONARY, LIST } = require("./kinds.js");
const { TAG, demand } = require("./tags.js");

/** @typedef {import("./kinds.js").Kind} Kind */

/**
 * What a message's operands hold: only new lists of numbers, those and strings, or anything.
 * @typedef {"numbers" | "text" | "objects"} Content
 */

const CHUNK = 4096;

/** @param {unknown} value */
const isText = (value) => typeof value === "string";

class Reader {
  #at = 0;
  /** @type {number[]} */
  #integers = [];
  /** @type {number[]} */
  #floats = [];
  #bytes;
  #view;
  #references;
  #sent;
  copies;
  /** @type {Content} */
  content = "numbers";

  /**
   * @param {any} tape a foreign buffer, which GraalJS's ArrayBuffer constructor wraps
   * @param {import("./references.js").References} references
   * @param {(object | null)[]} sent the objects of the request that this answers
   */
  constructor(tape, references, sent) {
    const buffer = tape instanceof ArrayBuffer ? tape : new ArrayBuffer(tape);
    this.#bytes = new Uint8Array(buffer);
    this.#view = new DataView(buffer);
    this.#references = references;
    this.#sent = sent;
    this.copies = new Copies(references);
  }

  /** @returns {any[]} a request or a reply */
  message() {
    const message = this.#value();
    demand(Array.isArray(message) && this.#at === this.#bytes.length, "a tape must be one list");
    return message;
  }

  /** @param {number} count @returns {number} where they start */
  #take(count) {
    const at = this.#at;
    this.#at += count;
    demand(this.#at <= this.#bytes.length, "the tape ends too early");
    return at;
  }

  #count() {
    return this.#view.getUint32(this.#take(4), true);
  }

  /** @param {number} count */
  #slice(count) {
    return this.#bytes.subarray(this.#take(count), this.#at);
  }

  /** @returns {any} */
  #value() {
    const tag = this.#bytes[this.#take(1)];
    switch (tag) {
      case TAG.NULL:
        return null;
      case TAG.UNDEFINED:
        return undefined;
      case TAG.FALSE:
      case TAG.TRUE:
        return tag === TAG.TRUE;
      case TAG.INT:
        return this.#count() | 0;
      case TAG.FLOAT:
        return this.#view.getFloat64(this.#take(8), true);
      case TAG.BIG:
        return this.#big(this.#slice(this.#count()));
      case TAG.STRING:
        return this.#string(this.#count());
      case TAG.BYTES: {
        const bytes = new Uint8Array(this.#slice(this.#count()));
        this.copies.add(bytes, BYTES, [bytes.slice()]);
        return bytes;
      }
      case TAG.LIST:
        return this.#object(LIST, this.#count());
      case TAG.DICTIONARY:
        return this.#object(DICTIONARY, 2 * this.#count());
      case TAG.INTS:
      case TAG.FLOATS:
        return this.#numbers(this.#count(), tag === TAG.INTS);
      case TAG.EARLIER:
        return this.copies.at(this.#count());
      case TAG.TYPED:
        return this.#typed(String.fromCharCode(...this.#slice(Math.min(this.#count(), 64))));
      case TAG.SENDERS:
        this.content = "objects";
        return this.#references.proxyFor(this.#count(), this.#value());
      default:
        demand(tag === TAG.RECEIVERS, "the tape has an unknown tag");
        this.content = "objects";
        return this.#references.shared(this.#count());
    }
  }

  /** @param {Uint8Array} bytes */
  #big(bytes) {
    const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return BigInt.asIntN(8 * bytes.length, BigInt(`0x0${digits}`));
  }

  /** @param {number} count */
  #string(count) {
    const at = this.#take(2 * count);
    let text = "";
    for (let done = 0; done < count; done += CHUNK) {
      const units = [];
      for (let index = done; index < count && index < done + CHUNK; index++) {
        units.push(this.#view.getUint16(at + 2 * index, true));
      }
      text += String.fromCharCode.apply(null, units);
    }
    return text;
  }

  /** @param {number} count @param {boolean} integers */
  #numbers(count, integers) {
    const at = this.#take(count * (integers ? 4 : 8));
    const view = this.#view;
    // A slice has no spare room, so a long table of short lists takes less of the processor's cache.
    const numbers = integers ? this.#integers : this.#floats;
    if (integers) {
      for (let index = 0; index < count; index++) {
        numbers[index] = view.getInt32(at + 4 * index, true);
      }
    } else {
      for (let index = 0; index < count; index++) {
        numbers[index] = view.getFloat64(at + 8 * index, true);
      }
    }
    const list = numbers.slice(0, count);
    this.copies.addPacked(list, { view, at, count, integers });
    return list;
  }

  /** @param {string} name */
  #typed(name) {
    const count = this.#count();
    if (name === "constant") {
      this.content = "objects";
      this.copies.reserve();
      demand(count === 2, "a variable and an index were expected");
      return this.#references.constants.at(this.#value(), this.#value());
    }
    if (name !== "argument" && name !== "unit") {
      const kind = BY_NAME.get(name);
      demand(kind !== undefined, "the tape has an unknown kind");
      return this.#object(kind, count);
    }
    this.content = "objects";
    this.copies.reserve();
    const index = count === 1 ? this.#value() : undefined;
    demand(Number.isInteger(index), "an index was expected");
    const object = name === "unit" ? this.#references.calledFunction(index) : this.#sent[index];
    demand(object, "there is no such argument");
    return object;
  }

  /** @param {Kind} kind @param {number} count */
  #object(kind, count) {
    const index = this.copies.reserve();
    const values = [];
    while (values.length < Math.min(kind.head, count)) {
      values.push(this.#value());
    }
    const object = kind.create(values, this.#references.classes);
    this.copies.put(index, object, kind, values);
    while (values.length < count) {
      values.push(this.#value());
    }
    kind.fill(object, values);
    if (kind !== LIST && !isTypedList(object)) {
      this.content = "objects";
    } else if (this.content === "numbers" && index > 0 && values.some(isText)) {
      this.content = "text";
    }
    return object;
  }
}

module.exports = { Reader };
