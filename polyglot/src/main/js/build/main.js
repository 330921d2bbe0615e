// The front end: it outlines a script for the planner, and then writes the plan's bundles.
"use strict";
const { emit } = require("./emit.js");
const { outline } = require("./outline.js");
const { Program } = require("./program.js");

/** JSON leaves these letters as they are, and a reader may end the line at one. @param {unknown} value */
const oneLine = (value) =>
  JSON.stringify(value).replace(
    /[\u0085\u2028\u2029]/g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** @param {{read(path: string): any}} natives */
function start(natives) {
  const decoder = new /** @type {any} */ (globalThis).TextDecoder("utf-8", { ignoreBOM: true });
  /** @type {Map<string, string | null>} */
  const texts = new Map();

  /** @param {string} path */
  function read(path) {
    if (!texts.has(path)) {
      const bytes = natives.read(path) ?? null;
      const buffer =
        bytes === null || bytes instanceof ArrayBuffer ? bytes : new ArrayBuffer(bytes);
      texts.set(path, buffer === null ? null : decoder.decode(new Uint8Array(buffer)));
    }
    return texts.get(path) ?? null;
  }

  /** @type {Program} */
  let program;
  return {
    /** @param {string} request */
    outline(request) {
      texts.clear();
      program = new Program(read, JSON.parse(request).main);
      return oneLine(outline(program));
    },
    /** @param {string} plan */
    emit: (plan) => oneLine(emit(program, JSON.parse(plan))),
  };
}

module.exports = { start };
