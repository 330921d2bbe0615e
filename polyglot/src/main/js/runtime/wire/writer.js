// Writes a value on a tape, and shows each object that it copies to the door.
"use strict";
const { BYTES, DICTIONARY, LIST, kindOf } = require("./kinds.js");
const { Refusal, TAG } = require("./tags.js");

/** @typedef {import("./kinds.js").Kind} Kind */

/** @param {unknown} value */
const isInt = (value) =>
  typeof value === "number" && (value | 0) === value && (value !== 0 || 1 / value > 0);

class Writer {
  #bytes = new Uint8Array(256);
  #view = new DataView(this.#bytes.buffer);
  #size = 0;
  /** @type {Map<object, number>} */
  #indexes = new Map();
  /** What was copied, as the reader will number it. @type {(object | null)[]} */
  objects = [];
  #references;
  #request;

  /**
   * @param {import("./references.js").References} references
   * @param {import("./copies.js").Copies | null} request the copies that a reply may refer to
   */
  constructor(references, request) {
    this.#references = references;
    this.#request = request;
  }

  finish() {
    return this.#bytes.buffer.slice(0, this.#size);
  }

  /**
   * @param {string} outcome @param {unknown} value
   * @param {() => unknown[]} changes asked last, since encoding the value may run a getter
   */
  reply(outcome, value, changes) {
    this.objects.push(null);
    this.#counted(TAG.LIST, 3);
    this.write(outcome);
    this.write(value);
    this.write(changes());
  }

  /** @param {number} count @returns {number} where they start */
  #reserve(count) {
    const at = this.#size;
    this.#size += count;
    if (this.#size > this.#bytes.length) {
      const larger = new Uint8Array(this.#size * 2);
      larger.set(this.#bytes);
      this.#bytes = larger;
      this.#view = new DataView(larger.buffer);
    }
    return at;
  }

  /** @param {number} tag @param {number} [room] for what follows @returns {number} where that starts */
  #tag(tag, room = 0) {
    const at = this.#reserve(1 + room);
    this.#bytes[at] = tag;
    return at + 1;
  }

  /** @param {number} tag @param {number} count @param {number} [room] */
  #counted(tag, count, room = 0) {
    const at = this.#tag(tag, 4 + room);
    this.#view.setInt32(at, count, true);
    return at + 4;
  }

  /** @param {any} value @returns {void} */
  write(value) {
    switch (typeof value) {
      case "undefined":
        return void this.#tag(TAG.UNDEFINED);
      case "boolean":
        return void this.#tag(value ? TAG.TRUE : TAG.FALSE);
      case "number":
        return this.#number(value);
      case "bigint":
        return this.#big(value);
      case "string":
        return this.#string(value);
      case "symbol":
        return this.#symbol(value);
      default:
        return value === null ? void this.#tag(TAG.NULL) : this.#object(value);
    }
  }

  /** @param {symbol} value */
  #symbol(value) {
    const place = this.#references.constants.placeOf(value);
    if (place === undefined) {
      throw new Refusal("A symbol can cross only if it is in a constant that both sides name.");
    }
    this.#typed("constant", place, null);
  }

  /** @param {number} value */
  #number(value) {
    if (isInt(value)) {
      this.#counted(TAG.INT, value);
    } else {
      const at = this.#tag(TAG.FLOAT, 8);
      this.#view.setFloat64(at, value, true);
    }
  }

  /** @param {bigint} value */
  #big(value) {
    const count = ((value < 0n ? ~value : value).toString(16).length >> 1) + 1;
    const digits = BigInt.asUintN(count * 8, value)
      .toString(16)
      .padStart(count * 2, "0");
    const at = this.#counted(TAG.BIG, count, count);
    for (let index = 0; index < count; index++) {
      this.#bytes[at + index] = parseInt(digits.slice(2 * index, 2 * index + 2), 16);
    }
  }

  /** @param {string} text */
  #string(text) {
    const at = this.#counted(TAG.STRING, text.length, 2 * text.length);
    const view = this.#view;
    for (let index = 0; index < text.length; index++) {
      view.setUint16(at + 2 * index, text.charCodeAt(index), true);
    }
  }

  /** @param {object} object */
  #object(object) {
    const references = this.#references;
    const earlier = this.#indexes.get(object);
    if (earlier !== undefined) {
      return void this.#counted(TAG.EARLIER, earlier);
    }
    if (
      this.#request === null &&
      Array.isArray(object) &&
      Object.getPrototypeOf(object) === Array.prototype
    ) {
      return this.#copy(object, LIST);
    }
    const theirs = references.handleOfProxy(object);
    if (theirs !== undefined) {
      return void this.#counted(TAG.RECEIVERS, theirs);
    }
    const stubbed = references.variableOfStub(object);
    if (stubbed !== undefined) {
      return this.#typed("unit", [stubbed], null);
    }
    const argument = this.#request?.indexOf(object);
    if (argument !== undefined) {
      references.door.check(object);
      return this.#typed("argument", [argument], null);
    }
    const place = references.constants.placeOf(object);
    if (place !== undefined) {
      references.door.check(object);
      return this.#typed("constant", place, null);
    }
    const kind = kindOf(object, references.classes);
    if (kind === null) {
      this.#counted(TAG.SENDERS, references.share(object));
      return this.write(references.describe(object));
    }
    this.#copy(object, kind);
  }

  /** @param {any} object @param {Kind} kind */
  #copy(object, kind) {
    const values = kind === BYTES ? [] : kind.values(object, this.#references.classes);
    // After the reading, since a getter labels its field as it returns.
    this.#references.door.check(object);
    this.#indexes.set(object, this.objects.length);
    if (kind !== BYTES && kind !== LIST && kind !== DICTIONARY) {
      return this.#typed(kind.name, values, object);
    }
    this.objects.push(object);
    if (kind === BYTES) {
      const at = this.#counted(TAG.BYTES, object.length, object.length);
      this.#bytes.set(object, at);
    } else if (kind === DICTIONARY) {
      this.#counted(TAG.DICTIONARY, values.length / 2);
      this.#all(values);
    } else if (!this.#numbers(values)) {
      this.#counted(TAG.LIST, values.length);
      this.#all(values);
    }
  }

  /** Packs a list if it holds only numbers. @param {any[]} values */
  #numbers(values) {
    const count = values.length;
    let integers = true;
    for (let index = 0; index < count; index++) {
      const value = values[index];
      if (typeof value !== "number") {
        return false;
      }
      // This spares most numbers a call, which is dear until the engine has compiled the loop.
      if (integers && (value === 0 || (value | 0) !== value)) {
        integers = isInt(value);
      }
    }
    if (count === 0) {
      return false;
    }
    const at = this.#counted(integers ? TAG.INTS : TAG.FLOATS, count, count * (integers ? 4 : 8));
    const view = this.#view;
    for (let index = 0; index < count; index++) {
      if (integers) {
        view.setInt32(at + 4 * index, values[index], true);
      } else {
        view.setFloat64(at + 8 * index, values[index], true);
      }
    }
    return true;
  }

  /** @param {string} name @param {any[]} values @param {object | null} object */
  #typed(name, values, object) {
    this.objects.push(object);
    const at = this.#counted(TAG.TYPED, name.length, name.length + 4);
    for (let index = 0; index < name.length; index++) {
      this.#bytes[at + index] = name.charCodeAt(index);
    }
    this.#view.setInt32(at + name.length, values.length, true);
    this.#all(values);
  }

  /** @param {any[]} values */
  #all(values) {
    for (let index = 0; index < values.length; index++) {
      this.write(values[index]);
    }
  }
}

module.exports = { Writer };
