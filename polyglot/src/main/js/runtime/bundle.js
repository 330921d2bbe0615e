// What a build hands to one side, and how a place in the script is written as one number.
"use strict";

/**
 * @typedef {object} ModuleCode
 * @property {string} path
 * @property {string} code a generator function that pauses after each unit that the host announces
 * @property {boolean} cyclic whether its imports lead back to it
 */

/**
 * A module variable that this side has or names.
 * @typedef {object} Slot
 * @property {string} name
 * @property {number} file
 * @property {number} site where it is declared
 * @property {"here" | "function" | "class" | "copy"} access here, by a stub, or by fetching
 * @property {boolean} [isClass] it is declared as a class, or as a function with a prototype
 * @property {[string, boolean][]} [statics] of a stub, and whether each is a method
 * @property {boolean} [hasMembers] the other side uses members of this function
 * @property {boolean} [takesThis] a function that uses `this`
 * @property {boolean} [shared] a class that both sides have
 * @property {boolean} [called] the other side has a stub for it
 * @property {boolean} [fetched] the other side may ask for a copy
 * @property {boolean} [stable] a copy is good until the outermost call ends
 */

/**
 * @typedef {object} Bundle
 * @property {1} format
 * @property {"split" | "enclosed" | "trace" | "plain"} mode
 * @property {ModuleCode[]} modules the main one first
 * @property {Record<number, Slot>} slots
 * @property {[string, number][]} exports
 * @property {string[]} builtins the built-in modules that it uses
 * @property {[number, number, number][]} ranges in a trace, each unit with its first and last site
 * @property {string[]} usedHere the members that this side may use on the other's objects
 * @property {string[] | null} usedThere null if the other side may use any
 * @property {string[] | null} setThere those of `usedThere` that the other side assigns
 */

/** Starts or ends each name that a build adds. A script may not use it in its own. */
const SIGN = "\u01c2";
const LINES_PER_FILE = 1_000_000;

/** @param {number} file @param {number} line */
const siteOf = (file, line) => file * LINES_PER_FILE + line;

/** @param {number} site */
const lineOf = (site) => site % LINES_PER_FILE;

/** @param {Bundle} bundle @param {number} site */
const placeOf = (bundle, site) =>
  `${bundle.modules[Math.floor(site / LINES_PER_FILE)].path}:${lineOf(site)}`;

/**
 * The innermost line of the script in an error's stack, or 0.
 * @param {Bundle} bundle @param {Error} error
 */
function siteIn(bundle, error) {
  // The message may hold a secret, which must not pass for a frame.
  const stack = String(error.stack);
  const frames = stack.slice(stack.indexOf(error.message) + error.message.length);
  for (const [, path, line] of frames.matchAll(/[ (]([^ ()]+?):(\d+)(?::\d+)?\)?$/gm)) {
    const file = bundle.modules.findIndex((module) => encodeURI(module.path) === path);
    if (file >= 0) {
      return siteOf(file, Number(line));
    }
  }
  return 0;
}

module.exports = { SIGN, lineOf, placeOf, siteIn, siteOf };
