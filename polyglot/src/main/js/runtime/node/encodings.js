// Text to bytes and back, in the encodings of Node's Buffer.
"use strict";
const { failure } = require("./system.js");

/** @typedef {{encode(text: string): Uint8Array, decode(bytes: Uint8Array): string}} Codec */

const { TextDecoder, TextEncoder } = /** @type {any} */ (globalThis);

const HEX = "0123456789abcdef";
const ALPHANUMERIC = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** @param {Uint8Array | Uint16Array} units */
function fromUnits(units) {
  let text = "";
  for (let at = 0; at < units.length; at += 4096) {
    text += String.fromCharCode(...units.subarray(at, at + 4096));
  }
  return text;
}

/** @param {string} text */
const unitsOf = (text) => new Uint16Array(text.length).map((_, at) => text.charCodeAt(at));

/** @type {Codec} */
const utf8 = {
  encode: (text) => new TextEncoder().encode(text),
  decode: (bytes) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes),
};

/** @type {Codec} */
const latin1 = { encode: (text) => new Uint8Array(unitsOf(text)), decode: fromUnits };

/** @type {Codec} */
const ascii = { encode: latin1.encode, decode: (bytes) => fromUnits(bytes.map((b) => b & 0x7f)) };

/** @type {Codec} */
const utf16le = {
  encode: (text) => new Uint8Array(unitsOf(text).buffer),
  decode: (bytes) => fromUnits(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1)),
};

/** @type {Codec} */
const hex = {
  encode(text) {
    const bytes = new Uint8Array(text.length >> 1);
    for (let at = 0; at < bytes.length; at++) {
      const high = HEX.indexOf(text[2 * at].toLowerCase());
      const low = HEX.indexOf(text[2 * at + 1].toLowerCase());
      if (high < 0 || low < 0) {
        return bytes.slice(0, at);
      }
      bytes[at] = high * 16 + low;
    }
    return bytes;
  },
  decode: (bytes) => Array.from(bytes, (byte) => HEX[byte >> 4] + HEX[byte & 15]).join(""),
};

/**
 * Like Node, reads both alphabets, skips other characters and stops at the padding.
 * @param {string} text
 */
function readBase64(text) {
  const bytes = [];
  let pending = 0;
  let bits = 0;
  for (const character of text.split("=", 1)[0]) {
    const sign = "+/-_".indexOf(character);
    const digit = sign >= 0 ? 62 + (sign % 2) : ALPHANUMERIC.indexOf(character);
    if (digit >= 0) {
      pending = (pending << 6) | digit;
      bits += 6;
      if (bits >= 8) {
        bits -= 8;
        bytes.push((pending >> bits) & 0xff);
      }
    }
  }
  return new Uint8Array(bytes);
}

/**
 * @param {string} alphabet
 * @param {string} padding
 * @returns {Codec}
 */
function base64Codec(alphabet, padding) {
  return {
    encode: readBase64,
    decode(bytes) {
      let text = "";
      for (let at = 0; at < bytes.length; at += 3) {
        const group = (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
        for (let digit = 0; digit < 4; digit++) {
          text += at + digit <= bytes.length ? alphabet[(group >> (18 - 6 * digit)) & 63] : padding;
        }
      }
      return text;
    },
  };
}

const base64 = base64Codec(`${ALPHANUMERIC}+/`, "=");
const base64url = base64Codec(`${ALPHANUMERIC}-_`, "");
const CODECS = new Map([
  ...Object.entries({ utf8, latin1, ascii, utf16le, hex, base64, base64url }),
  ...Object.entries({ "utf-8": utf8, binary: latin1, "utf-16le": utf16le, ucs2: utf16le }),
]);

/** @param {unknown} name */
const isEncoding = (name) => typeof name === "string" && CODECS.has(name.toLowerCase());

/** @param {string} [name] */
function codec(name) {
  const found = CODECS.get(String(name || "utf8").toLowerCase());
  if (found === undefined) {
    throw failure(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${name}`);
  }
  return found;
}

/** @param {string} text @param {string} [encoding] */
const encode = (text, encoding) => codec(encoding).encode(text);

/** @param {Uint8Array} bytes @param {string} [encoding] */
const decode = (bytes, encoding) => codec(encoding).decode(bytes);

const invalidCharacter = () =>
  Object.assign(new Error("Invalid character"), { name: "InvalidCharacterError" });

/** @param {unknown} value */
function btoa(value) {
  const units = unitsOf(String(value));
  if (units.some((unit) => unit > 0xff)) {
    throw invalidCharacter();
  }
  return base64.decode(new Uint8Array(units));
}

/** @param {unknown} value */
function atob(value) {
  const text = String(value);
  if ([...text].some((character) => !`${ALPHANUMERIC}+/= \t\n\f\r`.includes(character))) {
    throw invalidCharacter();
  }
  return fromUnits(readBase64(text));
}

module.exports = { encode, decode, isEncoding, atob, btoa };
