// Buffer's readUInt32BE, writeDoubleLE and their kin, for each number of a fixed size.
"use strict";
const { outOfRange } = require("./system.js");

/** @type {[string, string, number][]} Node's name, DataView's name and the size in bytes */
const NUMBERS = [
  ["Int8", "Int8", 1],
  ["UInt8", "Uint8", 1],
  ["Int16", "Int16", 2],
  ["UInt16", "Uint16", 2],
  ["Int32", "Int32", 4],
  ["UInt32", "Uint32", 4],
  ["BigInt64", "BigInt64", 8],
  ["BigUInt64", "BigUint64", 8],
  ["Float", "Float32", 4],
  ["Double", "Float64", 8],
];

/**
 * @param {Uint8Array} buffer
 * @param {number} offset
 * @param {number} size
 * @returns {any}
 */
function viewOf(buffer, offset, size) {
  if (!Number.isInteger(offset) || offset < 0 || offset + size > buffer.length) {
    throw outOfRange("offset");
  }
  return new DataView(buffer.buffer, buffer.byteOffset + offset, size);
}

/**
 * @param {string} type
 * @param {number} size
 * @param {boolean} littleEndian
 */
function accessors(type, size, littleEndian) {
  const span = 1n << BigInt(8 * size);
  const least = type.includes("Uint") ? 0n : -span / 2n;
  const most = least + span - 1n;
  const bounded = !type.startsWith("Float");
  return {
    /** @this {Uint8Array} */
    read(offset = 0) {
      return viewOf(this, offset, size)[`get${type}`](0, littleEndian);
    },
    /** @this {Uint8Array} @param {number | bigint} value */
    write(value, offset = 0) {
      if (bounded && (value < least || value > most)) {
        throw outOfRange("value");
      }
      viewOf(this, offset, size)[`set${type}`](0, value, littleEndian);
      return offset + size;
    },
  };
}

/** @param {object} prototype */
function addNumberAccess(prototype) {
  for (const [name, type, size] of NUMBERS) {
    for (const order of size === 1 ? [""] : ["LE", "BE"]) {
      for (const [verb, value] of Object.entries(accessors(type, size, order === "LE"))) {
        for (const spelling of [name, name.replace("UInt", "Uint")]) {
          Object.defineProperty(prototype, verb + spelling + order, { value, writable: true });
        }
      }
    }
  }
}

module.exports = { addNumberAccess };
