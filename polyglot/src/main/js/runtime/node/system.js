// How the stand-ins talk to Java, and how they report a failure in the way Node does.
"use strict";

/**
 * SystemCalls.java. A call that fails returns the name of its error as a string.
 * @typedef {Record<string, any>} Natives
 */

/**
 * @typedef {object} Options
 * @property {boolean} inside whether this is the enclave
 * @property {Iterable<string>} argv the script's own arguments
 * @property {string} script the main file
 * @property {(fd: number, text: string) => void} write takes all output, unbuffered
 * @property {(status: number) => void} exit does not return
 */

/** @type {Record<string, string>} */
const DESCRIPTIONS = {
  EACCES: "permission denied",
  EBADF: "bad file descriptor",
  EINVAL: "invalid argument",
  EIO: "i/o error",
  ENOENT: "no such file or directory",
};

/**
 * Java reads a whole ArrayBuffer, so it gets one that holds these bytes and no others.
 * @param {Uint8Array} bytes
 */
const toJava = (bytes) => new Uint8Array(bytes).buffer;

/**
 * @param {any} buffer a foreign buffer, which GraalJS's ArrayBuffer constructor wraps
 * @returns {Uint8Array}
 */
const fromJava = (buffer) =>
  new Uint8Array(buffer instanceof ArrayBuffer ? buffer : new ArrayBuffer(buffer));

/**
 * @param {ErrorConstructor} Kind
 * @param {string} code
 * @param {string} message
 */
const failure = (Kind, code, message) => Object.assign(new Kind(message), { code });

/**
 * Unlike Node's, the message leaves out the value, which may be a secret.
 * @param {string} name
 * @param {string} expected
 */
const wrongType = (name, expected) =>
  failure(TypeError, "ERR_INVALID_ARG_TYPE", `The "${name}" argument must be ${expected}.`);

/** @param {string} name */
const outOfRange = (name) =>
  failure(RangeError, "ERR_OUT_OF_RANGE", `The value of "${name}" is out of range.`);

/**
 * @param {string} code
 * @param {string} path
 */
function fileFailure(code, path) {
  const error = failure(Error, code, `${code}: ${DESCRIPTIONS[code]}, open '${path}'`);
  return Object.assign(error, { syscall: "open", path });
}

module.exports = { toJava, fromJava, failure, wrongType, outOfRange, fileFailure };
