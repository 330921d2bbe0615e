// The part of fs that both sides have: reading whole files.
"use strict";
const { Buffer } = require("./buffer.js");
const { fileFailure, fromJava, wrongType } = require("./system.js");

/** @typedef {string | {encoding?: string, flag?: string} | null} FileOptions */

/** @param {FileOptions} [options] */
const encodingOf = (options) => (typeof options === "string" ? options : options?.encoding);

/** @param {import("./system.js").Natives} natives */
function createReaders(natives) {
  /** @param {unknown} path */
  function read(path) {
    if (path === 0 || path === "/dev/stdin") {
      return natives.readInput();
    }
    if (typeof path !== "string") {
      throw wrongType("path", "a string, or 0 for the standard input");
    }
    return natives.readFile(path);
  }

  return {
    /** @param {string | number} path @param {FileOptions} [options] */
    readFileSync(path, options) {
      const result = read(path);
      if (typeof result === "string") {
        throw fileFailure(result, String(path));
      }
      const content = Buffer.from(fromJava(result));
      const encoding = encodingOf(options);
      return encoding ? content.toString(encoding) : content;
    },
    /** @param {unknown} path */
    existsSync: (path) => typeof path === "string" && path !== "" && natives.exists(path) === true,
  };
}

module.exports = { createReaders, encodingOf };
