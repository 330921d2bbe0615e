// The part of fs that only the host has: writing whole files.
"use strict";
const { bytesOf } = require("../buffer.js");
const { decode } = require("../encodings.js");
const { encodingOf } = require("../fs.js");
const { fileFailure, toJava, wrongType } = require("../system.js");

/**
 * @param {import("../system.js").Natives} natives
 * @param {import("../system.js").Options["write"]} write
 */
function createWriters(natives, write) {
  /** @param {string} usualFlag */
  function writer(usualFlag) {
    /**
     * @param {string | number} path
     * @param {unknown} data
     * @param {import("../fs.js").FileOptions} [options]
     */
    return (path, data, options) => {
      const bytes = bytesOf(data, encodingOf(options));
      const { flag = usualFlag, mode } = Object(options);
      // To ignore "wx" or 0o600 would overwrite or expose a file that the script meant to protect.
      if ((flag !== "w" && flag !== "a") || mode !== undefined) {
        throw wrongType("options", 'without a mode, and with no flag but "w" or "a"');
      }
      if (path === 1 || path === 2) {
        write(path, decode(bytes));
      } else if (typeof path === "string") {
        const result = natives.writeFile(path, toJava(bytes), flag === "a");
        if (typeof result === "string") {
          throw fileFailure(result, path);
        }
      } else {
        throw wrongType("path", "a string, 1 or 2");
      }
    };
  }
  return { writeFileSync: writer("w"), appendFileSync: writer("a") };
}

module.exports = { createWriters };
