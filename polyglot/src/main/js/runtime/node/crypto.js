// Hashes, HMACs and random bytes. The JDK does all of the cryptography.
"use strict";
const { Buffer, bytesOf } = require("./buffer.js");
const { failure, fromJava, outOfRange, toJava, wrongType } = require("./system.js");

/** Node's name, without hyphens, to the JDK's names for the hash and its HMAC. */
const ALGORITHMS = new Map([
  ["md5", ["MD5", "HmacMD5"]],
  ["sha1", ["SHA-1", "HmacSHA1"]],
]);
for (const bits of [224, 256, 384, 512]) {
  ALGORITHMS.set(`sha${bits}`, [`SHA-${bits}`, `HmacSHA${bits}`]);
  ALGORITHMS.set(`sha3${bits}`, [`SHA3-${bits}`, `HmacSHA3-${bits}`]);
}

/** @param {string} name */
function algorithm(name) {
  const names = ALGORITHMS.get(String(name).toLowerCase().replace("-", ""));
  if (names === undefined) {
    throw new Error("Digest method not supported");
  }
  return names;
}

/** @param {any} result of a system call */
function bufferOf(result) {
  if (typeof result === "string") {
    throw failure(Error, result, "The JDK refused a cryptographic operation");
  }
  return Buffer.from(fromJava(result));
}

/** Gathers its input, so that Java keeps no state for it. */
class Hash {
  /** @type {Uint8Array[] | null} null once it is finished */
  #parts = [];
  #compute;

  /** @param {(data: ArrayBufferLike) => unknown} compute */
  constructor(compute) {
    this.#compute = compute;
  }

  #unfinished() {
    if (this.#parts === null) {
      throw failure(Error, "ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
    }
    return this.#parts;
  }

  /** @param {unknown} data @param {string} [encoding] */
  update(data, encoding) {
    this.#unfinished().push(new Uint8Array(bytesOf(data, encoding)));
    return this;
  }

  copy() {
    return new Hash(this.#compute).update(Buffer.concat(this.#unfinished()));
  }

  /** @param {string} [encoding] */
  digest(encoding) {
    const digest = bufferOf(this.#compute(Buffer.concat(this.#unfinished()).buffer));
    this.#parts = null;
    return Buffer.isEncoding(encoding) ? digest.toString(encoding) : digest;
  }
}

/** @param {import("./system.js").Natives} natives */
function createCrypto(natives) {
  /** @param {string} name */
  function createHash(name) {
    const [hash] = algorithm(name);
    return new Hash((data) => natives.digest(hash, data));
  }

  /** @param {string} name @param {unknown} key */
  function createHmac(name, key) {
    const [, hmac] = algorithm(name);
    const keyBytes = toJava(bytesOf(key));
    return new Hash((data) => natives.hmac(hmac, keyBytes, data));
  }

  /** @param {number} size @param {unknown} [callback] */
  function randomBytes(size, callback) {
    if (callback !== undefined) {
      throw wrongType("callback", "left out: Cleave's randomBytes returns its result");
    }
    if (!Number.isInteger(size) || size < 0 || size >= 2 ** 31) {
      throw outOfRange("size");
    }
    return bufferOf(natives.randomBytes(size));
  }

  function randomUUID() {
    const bytes = randomBytes(16);
    bytes[6] = 0x40 | (bytes[6] & 0x0f);
    bytes[8] = 0x80 | (bytes[8] & 0x3f);
    const ends = [4, 6, 8, 10, 16];
    return ends.map((end, at) => bytes.toString("hex", ends[at - 1], end)).join("-");
  }

  /** @param {ArrayBufferView} left @param {ArrayBufferView} right @returns {boolean} */
  function timingSafeEqual(left, right) {
    if (!ArrayBuffer.isView(left) || !ArrayBuffer.isView(right)) {
      throw wrongType("buffer", "a Buffer, a TypedArray or a DataView");
    }
    if (left.byteLength !== right.byteLength) {
      const message = "Input buffers must have the same byte length";
      throw failure(RangeError, "ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH", message);
    }
    return natives.isEqual(toJava(bytesOf(left)), toJava(bytesOf(right)));
  }

  return { createHash, createHmac, randomBytes, randomUUID, timingSafeEqual };
}

module.exports = { createCrypto };
