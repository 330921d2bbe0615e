// Keeps generated code on the lines of its source, so that stacks name the script's own lines.
"use strict";
const { SIGN } = require("../runtime/bundle.js");

const MARKER = new RegExp(`${SIGN}<(\\d+)>`, "g");
const BREAK = /\r\n|[\n\r\u2028\u2029]/g;

/** Asks for what follows to be on a line. @param {number} line */
const onLine = (line) => `${SIGN}<${line}>`;

/** @param {string} text */
const breaksIn = (text) => text.match(BREAK)?.length ?? 0;

/** Replaces those requests with line breaks. @param {string} code */
function layOut(code) {
  let line = 1;
  let done = 0;
  return code.replace(MARKER, (marker, wanted, at) => {
    line += breaksIn(code.slice(done, at));
    done = at + marker.length;
    const missing = Math.max(0, Number(wanted) - line);
    line += missing;
    return "\n".repeat(missing);
  });
}

/** A string literal that stays on one line. @param {string} text */
const quote = (text) =>
  JSON.stringify(text).replace(
    /[\u01c2\u2028\u2029]/g,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

module.exports = { breaksIn, layOut, onLine, quote };
