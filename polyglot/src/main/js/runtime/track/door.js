// The enclave's door: each value that the channel takes from the script is checked here.
"use strict";
const { siteIn } = require("../bundle.js");
const { findProperty, isObject } = require("../values.js");
const { Refusal, demand } = require("../wire/tags.js");
const calls = require("./calls.js");
const { forHost, thrown } = require("./exceptions.js");
const { arriving } = require("./kernels.js");
const { namespaces } = require("./library.js");
const { find, has, heap, isMarked, isWhole } = require("./marks.js");
const { assign } = require("./operations.js");
const { PASSES } = require("./rules.js");
const { NO_CALL, leak, leaving, state } = require("./state.js");

const generators = Object.getPrototypeOf(function* () {}).prototype;
const iterators = Object.getPrototypeOf(generators);

/** The exit that the values being encoded would take. */
let exit = { name: "", site: 0 };
let depth = 0;
/** Of the request that is being served. @type {import("../wire/reader.js").Content} */
let content = "objects";

/** @template T @param {T} value @param {boolean} label @param {string} name @param {number} site */
function release(value, label, name, site) {
  exit = { name, site };
  if (label) {
    leak(name, site);
  }
  return value;
}

/** An error crosses with what it inherits of these. @param {Error} error */
const isSecretlyNamed = (error) =>
  ["constructor", "message", "name"].some((key) => has(error, key)) ||
  has(error.constructor, "name");

/** @param {any} prototype */
function isProgramPrototype(prototype) {
  const type = Object.getOwnPropertyDescriptor(prototype, "constructor")?.value;
  return calls.isProgramPrototype(prototype) || typeof calls.Callee.of(type) === "string";
}

/** @type {import("../wire/peer.js").Door} */
module.exports = {
  serving(work) {
    const outer = { frame: state.frame, stopped: state.stopped, sent: state.sent, exit, content };
    heap.reentered = depth++ > 0;
    Object.assign(state, { frame: null, stopped: null, sent: false, flight: null, mask: NO_CALL });
    try {
      const reply = work();
      leaving("");
      return reply;
    } catch (error) {
      throw state.stopped === null ? error : new Refusal(state.stopped);
    } finally {
      Object.assign(state, { frame: outer.frame, stopped: outer.stopped, sent: outer.sent });
      exit = outer.exit;
      content = outer.content;
      heap.reentered = --depth > 1;
    }
  },

  arrived(read) {
    content = read;
  },

  call(code, self, args, key) {
    const chosen = key !== undefined && has(self, key);
    const value = arriving(code, content, () => calls.call(code, self, args, chosen ? 1 : 0, 0));
    return release(value, state.result || chosen, "a result", state.site);
  },

  construct(type, args) {
    const object = calls.construct(type, args, 0, 0);
    return release(object, state.result, "a result", state.site);
  },

  get(object, key) {
    const value = object[key];
    return release(value, has(object, key), `the field ${String(key)}`, state.site);
  },

  set(object, key, value) {
    // The host would otherwise choose the key, or the PIN, that the enclave goes on to use.
    demand(
      !has(object, key) || findProperty(object, key)?.property.set !== undefined,
      "the host may not overwrite a secret, except through a method",
    );
    assign(object, key, false, 0);
    object[key] = value;
  },

  read(variables, id) {
    const { name, site } = state.bundle.slots[id];
    return release(variables[`v${id}`], variables[`l${id}`], `the variable ${name}`, site);
  },

  through(name) {
    exit = { name, site: state.site };
  },

  check(object) {
    if (isMarked(object) || (object instanceof Error && isSecretlyNamed(object))) {
      leak(exit.name, exit.site);
    }
  },

  checkUnwritten(object) {
    // Whether a secret changed the argument's bytes would itself tell of the secret.
    if (
      find(object)?.written ||
      (heap.indirect && ArrayBuffer.isView(object) && find(object.buffer)?.written)
    ) {
      leak(exit.name, exit.site);
    }
  },

  leaving(name) {
    leaving(name);
    // A proxy's trap is told no line, and during the encoding the engine's stack is cut too short.
    exit = { name, site: state.frame?.site ?? siteIn(state.bundle, new Error("here")) };
  },

  adopt(remote) {
    heap.remote.add(remote);
    if (typeof remote === "function") {
      calls.Callee.set(remote, (call) => {
        // If a secret chose the callee, then even its name would tell of it.
        release(null, (call.mask & 1) !== 0, "a call to the host", call.site);
        return call.under(PASSES);
      });
    }
  },

  received(error) {
    thrown(error, false, state.frame?.site ?? 0);
  },

  failure(error) {
    leaving("");
    const visible = forHost(error);
    exit = { name: "an exception", site: state.site };
    return visible;
  },

  mayShare(object) {
    // Even the names of its methods may be secret.
    release(object, isWhole(object), exit.name, exit.site);
    if (typeof object === "function") {
      return calls.Callee.of(object) === calls.TRACKED;
    }
    const prototype = Object.getPrototypeOf(object);
    if (Object.hasOwn(object, "constructor") || namespaces.has(object)) {
      return false;
    }
    return (
      prototype === null ||
      prototype === Object.prototype ||
      isProgramPrototype(prototype) ||
      find(prototype)?.inherited === true ||
      Object.prototype.isPrototypeOf.call(iterators, object)
    );
  },

  mayUse(object, key) {
    const found = findProperty(object, key);
    if (found === undefined) {
      return true;
    }
    const { owner } = found;
    if (
      owner === object ||
      isProgramPrototype(owner) ||
      typeof calls.Callee.of(owner) === "string"
    ) {
      return true;
    }
    return (
      (find(owner)?.inherited === true && Object.isExtensible(owner)) ||
      (isObject(object) &&
        (key === "next" || key === "return" || key === Symbol.iterator) &&
        Object.prototype.isPrototypeOf.call(iterators, object))
    );
  },
};
