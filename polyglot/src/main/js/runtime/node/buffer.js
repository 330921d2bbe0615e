// Buffer. Unlike Node's, no two buffers share a pool, so none can reach another's bytes.
"use strict";
const { decode, encode, isEncoding } = require("./encodings.js");
const { addNumberAccess } = require("./numbers.js");
const { outOfRange, wrongType } = require("./system.js");

/**
 * A view of what a script gave as data.
 * @param {unknown} data
 * @param {string} [encoding]
 * @returns {Uint8Array}
 */
function bytesOf(data, encoding) {
  if (typeof data === "string") {
    return encode(data, encoding);
  }
  if (ArrayBuffer.isView(data)) {
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  }
  throw wrongType("data", "a string, a Buffer, a TypedArray or a DataView");
}

class Buffer extends Uint8Array {
  /**
   * @param {any} source
   * @param {any} [encodingOrOffset]
   * @param {any} [length]
   * @returns {Buffer}
   */
  static from(source, encodingOrOffset, length) {
    if (typeof source === "string") {
      return new Buffer(encode(source, encodingOrOffset));
    }
    if (source instanceof ArrayBuffer) {
      return new Buffer(source, encodingOrOffset, length);
    }
    const items = source?.type === "Buffer" ? source.data : source;
    if (typeof items?.length !== "number") {
      throw wrongType("value", "a string, a Buffer, an ArrayBuffer or an array");
    }
    return new Buffer(items);
  }

  /** @param {number} size @param {any} [filling] @param {string} [encoding] */
  static alloc(size, filling, encoding) {
    if (typeof size !== "number") {
      throw wrongType("size", "a number");
    }
    if (!(size >= 0)) {
      throw outOfRange("size");
    }
    const buffer = new Buffer(size);
    return filling === undefined ? buffer : buffer.fill(filling, 0, size, encoding);
  }

  /** @param {number} size */
  static allocUnsafe(size) {
    return Buffer.alloc(size);
  }

  /** @param {Uint8Array[]} parts @param {number} [length] */
  static concat(parts, length) {
    if (!Array.isArray(parts) || !parts.every((part) => part instanceof Uint8Array)) {
      throw wrongType("list", "an array of Buffers");
    }
    const whole = new Buffer(length ?? parts.reduce((sum, part) => sum + part.length, 0));
    parts.reduce((at, part) => at + Buffer.prototype.copy.call(part, whole, at), 0);
    return whole;
  }

  /** @param {unknown} data @param {string} [encoding] */
  static byteLength(data, encoding) {
    return (data instanceof ArrayBuffer ? data : bytesOf(data, encoding)).byteLength;
  }

  /** @param {Uint8Array} left @param {Uint8Array} right */
  static compare(left, right) {
    if (!(left instanceof Uint8Array && right instanceof Uint8Array)) {
      throw wrongType("buffer", "a Buffer or a Uint8Array");
    }
    const at = left.findIndex((byte, index) => byte !== right[index]);
    const differs = at >= 0 && at < right.length;
    return Math.sign(differs ? left[at] - right[at] : left.length - right.length);
  }

  /** @param {unknown} value */
  static isBuffer(value) {
    return value instanceof Buffer;
  }

  /** @param {unknown} name */
  static isEncoding(name) {
    return isEncoding(name);
  }

  /** @param {string} [encoding] */
  toString(encoding, start = 0, end = this.length) {
    return decode(this.subarray(Math.max(start, 0), Math.max(end, 0)), encoding);
  }

  toJSON() {
    return { type: "Buffer", data: Array.from(this) };
  }

  /** @param {Uint8Array} other */
  equals(other) {
    return Buffer.compare(this, other) === 0;
  }

  /** @param {Uint8Array} other @param {number} [otherEnd] */
  compare(other, otherStart = 0, otherEnd = undefined, start = 0, end = this.length) {
    return Buffer.compare(this.subarray(start, end), other.subarray(otherStart, otherEnd));
  }

  /** @param {Uint8Array} target */
  copy(target, at = 0, start = 0, end = this.length) {
    if (at < 0 || start < 0 || end < 0) {
      throw outOfRange("offset");
    }
    const part = this.subarray(start, end).subarray(0, Math.max(target.length - at, 0));
    target.set(part, Math.min(at, target.length));
    return part.length;
  }

  /** A view, as in Node. @param {number} [start] @param {number} [end] */
  slice(start, end) {
    return this.subarray(start, end);
  }

  /** @param {string} text @param {any[]} rest an offset, a length and an encoding, each optional */
  write(text, ...rest) {
    const encoding = typeof rest.at(-1) === "string" ? rest.pop() : "utf8";
    const [at = 0, length = this.length] = rest;
    if (at < 0 || at > this.length) {
      throw outOfRange("offset");
    }
    const bytes = encode(text, encoding);
    let count = Math.min(bytes.length, length, this.length - at);
    // Part of a character is never written.
    if (["utf8", "utf-8"].includes(encoding.toLowerCase())) {
      while ((bytes[count] & 0xc0) === 0x80) {
        count--;
      }
    }
    this.set(bytes.subarray(0, count), at);
    return count;
  }

  /** @param {any} filling @param {any[]} rest a start, an end and an encoding, each optional */
  fill(filling, ...rest) {
    const encoding = typeof rest.at(-1) === "string" ? rest.pop() : undefined;
    const [start = 0, end = this.length] = rest;
    if (start < 0 || end > this.length) {
      throw outOfRange("offset");
    }
    const pattern = typeof filling === "number" ? [filling] : bytesOf(filling, encoding);
    for (let at = start; at < end; at++) {
      this[at] = pattern[(at - start) % pattern.length];
    }
    return this;
  }

  /** @param {any} wanted @param {any} [from] @param {string} [encoding] */
  indexOf(wanted, from = 0, encoding = undefined) {
    const [text, part, start] = searchOf(this, wanted, from, encoding);
    return text.indexOf(part, start);
  }

  /** @param {any} wanted @param {any} [from] @param {string} [encoding] */
  lastIndexOf(wanted, from = this.length, encoding = undefined) {
    const [text, part, start] = searchOf(this, wanted, from, encoding);
    return text.lastIndexOf(part, start);
  }

  /** @param {any} wanted @param {any} [from] @param {string} [encoding] */
  includes(wanted, from, encoding) {
    return this.indexOf(wanted, from, encoding) >= 0;
  }

  [Symbol.for("nodejs.util.inspect.custom")]() {
    return `<Buffer ${require("./shapes.js").hexOf(this, 50)}>`;
  }
}
addNumberAccess(Buffer.prototype);

/**
 * Turns a search for bytes into a search for text.
 * @param {Uint8Array} buffer
 * @param {unknown} wanted
 * @param {number | string} from an offset, or the encoding in its place
 * @param {string} [encoding]
 * @returns {[string, string, number | undefined]}
 */
function searchOf(buffer, wanted, from, encoding) {
  const named = typeof from === "string";
  const part =
    typeof wanted === "number" ? Uint8Array.of(wanted) : bytesOf(wanted, named ? from : encoding);
  const start = named ? undefined : from + (from < 0 ? buffer.length : 0);
  return [decode(buffer, "latin1"), decode(part, "latin1"), start];
}

module.exports = { Buffer, bytesOf };
