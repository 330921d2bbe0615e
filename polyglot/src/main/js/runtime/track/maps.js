// Models that keep a Map's keys and size public while only its values are secret.
"use strict";
const { isObject } = require("../values.js");
const { find, isMarked, link, markValues } = require("./marks.js");
const { store } = require("./operations.js");
const { MOVES, VIEWS, define } = require("./rules.js");
const { bitOf, state } = require("./state.js");

/** @typedef {import("./calls.js").Model} Model */

/** What stands for the public keys of a Map that has secret values. @param {unknown} map */
const keysOf = (map) => (isObject(map) ? (find(map)?.keys ?? null) : null);

/** An object that is a key may hold a secret, which a library could find. @param {any} map */
const hasPlainKeys = (map) =>
  isObject(map) &&
  Object.getPrototypeOf(map) === Map.prototype &&
  (keysOf(map) !== null || (!isMarked(map) && ![...Map.prototype.keys.call(map)].some(isObject)));

/** @param {Model} otherwise @returns {Model} */
const usesKeys = (otherwise) => (call) => {
  const keys = call.mask === 0 ? keysOf(call.self) : null;
  if (keys === null) {
    return otherwise(call);
  }
  const value = call.run();
  if (isObject(value)) {
    link(value, [keys]);
  }
  state.result = false;
  return value;
};

/** @param {Model} finds the model of a search in any collection */
function defineMapModels(finds) {
  define(Map.prototype, "set", (call) => {
    const { self, mask, site } = call;
    const isPlainKey = !isObject(call.args[0]);
    if (mask === bitOf(1) && isPlainKey && hasPlainKeys(self)) {
      markValues(self);
    } else if (mask !== 0 || (!isPlainKey && keysOf(self) !== null)) {
      store(self, null, site);
    }
    return finds(call);
  });
  define(Map.prototype, "has", usesKeys(finds));
  define(
    Map.prototype,
    "clear delete",
    usesKeys((call) => call.under(MOVES)),
  );
  define(
    Map.prototype,
    "keys",
    usesKeys((call) => call.under(VIEWS)),
  );
}

module.exports = { defineMapModels };
