// The registers through which labels pass between functions, and what happens at an exit.
"use strict";
const { placeOf, siteIn } = require("../bundle.js");
const { LeakError } = require("../values.js");
const { isDeeplySecret } = require("./marks.js");

// A mask has a bit for each label of a call: the lowest for `this`, then one for each argument. It
// is negative if a library or the engine made the call, which know nothing of labels.
const ALL_SECRET = -1;
const ALL_PUBLIC = -(2 ** 30);
/** This argument and all later ones share a bit. */
const LAST_BIT = 28;
const NO_CALL = -1;

/** @param {number} index of an argument */
const bitOf = (index) => 2 << Math.min(index, LAST_BIT);
/** The bits of an argument and all later ones. @param {number} index */
const bitsFrom = (index) => 2 ** 30 - bitOf(index);

/** A call into a library, which is in progress. */
class Frame {
  /** A function of the script has returned a secret to the library. */
  seen = false;
  /** The library has called the script. */
  entered = false;

  /** @param {boolean} secret of its operands @param {boolean} deep whether it looks into objects @param {number} site */
  constructor(secret, deep, site) {
    this.secret = secret;
    this.deep = deep;
    this.site = site;
  }
}

/** @typedef {{value: unknown, secret: boolean, site: number}} Flight an exception on its way up */

const state = {
  /** The mask of the call that is about to be made. */
  mask: NO_CALL,
  /** The label of what was just returned. */
  result: false,
  /** Where it was returned. */
  site: 0,
  /** The label of what a generator is resumed with. */
  sent: false,
  /** @type {Frame | null} */
  frame: null,
  /** @type {Flight | null} */
  flight: null,
  /** Why the host's current request has failed, whatever the script does next. @type {string | null} */
  stopped: null,
  /** @type {import("../bundle.js").Bundle} */
  bundle: /** @type {any} */ (null),
  /** @type {(message: string, site: number) => void} */
  onLeak(message) {
    state.stopped ??= message;
    throw new LeakError(state.stopped);
  },

  /** The first thing that a tracked function does. @returns {number} its mask */
  enter() {
    const mask = state.mask;
    state.mask = NO_CALL;
    return mask >= 0 ? mask : enterUnlabelled();
  },

  /** The last. @param {number} mask @param {boolean} label @param {unknown} value @param {number} site */
  leave(mask, label, value, site) {
    state.result = label;
    state.site = site;
    if (mask < 0 && state.frame !== null) {
      state.frame.seen ||= label || (state.frame.deep && isDeeplySecret(value));
    }
  },
};

function enterUnlabelled() {
  if (state.frame !== null) {
    state.frame.entered = true;
  }
  return isLibrarySecret() ? ALL_SECRET : ALL_PUBLIC;
}

/** Whether the library call in progress may have a secret in its hands. */
const isLibrarySecret = () => state.frame !== null && (state.frame.secret || state.frame.seen);

/** Stops the call, or in a trace warns and returns. @param {string} exit @param {number} site or 0 */
function leak(exit, site) {
  const where = site || siteIn(state.bundle, new Error("here"));
  state.onLeak(
    `${placeOf(state.bundle, where)}: a secret would leave the enclave through ${exit}. ` +
      "Pass it through declassify if it may be seen.",
    where,
  );
}

/** Called by untracked code before it lets anything out. @param {string} exit */
function leaving(exit) {
  if (state.stopped !== null) {
    throw new LeakError(state.stopped);
  }
  if (isLibrarySecret()) {
    leak(exit, state.frame?.site ?? 0);
  }
}

module.exports = {
  ALL_PUBLIC,
  Frame,
  NO_CALL,
  bitOf,
  bitsFrom,
  isLibrarySecret,
  leak,
  leaving,
  state,
};
