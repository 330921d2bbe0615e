// Models of the builtins that call functions or define fields on the script's behalf.
"use strict";
const { isObject } = require("../values.js");
const { call: callWith, construct, own } = require("./calls.js");
const { failed } = require("./exceptions.js");
const { UNKNOWN } = require("./library.js");
const {
  has,
  isDeeplySecret,
  isMarked,
  isWhole,
  noteIndirect,
  noteInheritance,
} = require("./marks.js");
const { assign, coerce, converting, copyFields, labelField, store } = require("./operations.js");
const { COPIES, PASSES, define } = require("./rules.js");
const { bitOf, bitsFrom, state } = require("./state.js");

/** @typedef {import("./calls.js").Call} Call */
/** @typedef {import("./calls.js").Model} Model */

/**
 * @param {Call} call @param {unknown} code @param {boolean} chosen whether the callee is secret
 * @param {unknown} self @param {unknown[]} args @param {number} mask
 */
function forward(call, code, chosen, self, args, mask) {
  const value = callWith(code, self, args, mask | (chosen ? 1 : 0), call.site);
  state.result ||= chosen;
  return value;
}

/** The labels of a call whose first argument has become `this`. @param {number} mask */
const shifted = (mask) => (mask >> 1) | (mask & bitOf(Infinity));

/** The arguments in an array-like, with their mask. @param {Call} call @param {number} index */
function unpack(call, index) {
  const source = call.args[index] ?? [];
  const args = Array.prototype.slice.call(source);
  const secret = (call.mask & bitOf(index)) !== 0 || args.some((_, at) => has(source, at));
  return { args, mask: secret || has(source, "length") ? bitsFrom(0) : 0 };
}

/** @type {Model} */
function binds(call) {
  const [self, ...fixed] = call.args;
  const target = call.self;
  const native = call.under(PASSES);
  const fixedMask = shifted(call.mask);
  /** @param {unknown[]} args */
  function bound(...args) {
    const entry = state.enter();
    const mask = entry & bitsFrom(0) ? fixedMask | bitsFrom(fixed.length) : fixedMask;
    const exact = entry >= 0 && fixed.length === 0 ? fixedMask | (entry & ~1) : mask;
    const all = [...fixed, ...args];
    const value = new.target
      ? construct(target, all, exact, call.site)
      : forward(call, target, (call.mask & 1) !== 0, self, all, exact);
    state.leave(entry, state.result, value, state.site);
    return value;
  }
  Object.defineProperties(bound, {
    name: { value: native.name },
    length: { value: native.length },
  });
  state.result = false;
  // A bound builtin is the script's own function, which the host may be given.
  return own(bound);
}

/**
 * An accessor that is defined by a call cannot know its key, as one in a class does.
 * @param {any} object @param {PropertyKey} key @param {any} given @param {boolean} label
 * @param {number} site
 */
function defineProperty(object, key, given, label, site) {
  const property = { ...given };
  const { get, set } = property;
  if (typeof get === "function") {
    property.get = function () {
      const entry = state.enter();
      const value = callWith(get, this, [], entry & 1, site);
      state.leave(entry, state.result || label, value, site);
      labelField(this, key, state.result);
      return value;
    };
  }
  if (typeof set === "function") {
    property.set = function (/** @type {unknown} */ value) {
      const secret = (state.enter() & bitOf(0)) !== 0 || has(this, key);
      callWith(set, this, [value], secret ? bitOf(0) : 0, site);
    };
  }
  // Loops and searches do not expect a list to have accessors.
  noteIndirect(Array.isArray(object));
  if (label || isMarked(given)) {
    // A secret attribute decides whether the key is listed.
    store(object, has(given, "enumerable") ? null : key, site);
  }
  converting(object, key, property.value);
  return Reflect.defineProperty(object, key, property);
}

/** @param {boolean} done @param {object} object @param {number} site */
function demandDefined(done, object, site) {
  if (!done) {
    throw failed(new TypeError("Cannot define the property"), false, site);
  }
  return object;
}

/** @param {any} object @param {any} properties @param {boolean} label @param {number} site */
function defineProperties(object, properties, label, site) {
  const secret = label || isWhole(properties);
  if (secret) {
    store(object, null, site);
  }
  for (const key of Reflect.ownKeys(properties)) {
    demandDefined(
      defineProperty(object, key, properties[key], secret || has(properties, key), site),
      object,
      site,
    );
  }
  state.result = secret;
  return object;
}

/** @param {Call} call @param {number} index @returns {PropertyKey} */
function keyIn(call, index) {
  const key = coerce(call.args[index], "string", (call.mask & bitOf(index)) !== 0, call.site);
  if (state.result) {
    store(call.args[0], null, call.site);
  }
  return key;
}

/** @param {unknown} object @param {unknown} prototype @param {boolean} label @param {number} site */
function inherit(object, prototype, label, site) {
  noteInheritance(prototype);
  if (label) {
    store(object, null, site);
  }
  return object;
}

/** @param {string} name @returns {Model} */
const refused = (name) => (call) => {
  throw failed(new TypeError(`${name} is not available in the enclave.`), false, call.site);
};

/** @param {boolean} inside */
function defineReflectionModels(inside) {
  define(Function.prototype, "call", (call) =>
    forward(
      call,
      call.self,
      !!(call.mask & 1),
      call.args[0],
      call.args.slice(1),
      shifted(call.mask),
    ),
  );
  define(Function.prototype, "apply", (call) => {
    const { args, mask } = unpack(call, 1);
    return forward(
      call,
      call.self,
      !!(call.mask & 1),
      call.args[0],
      args,
      mask | ((call.mask >> 1) & 1),
    );
  });
  define(Function.prototype, "bind", binds);
  define(Reflect, "apply", (call) => {
    const { args, mask } = unpack(call, 2);
    const [code, self] = call.args;
    return forward(call, code, !!(call.mask & 3), self, args, mask | ((call.mask >> 2) & 1));
  });
  define(Reflect, "construct", (call) => {
    const { args, mask } = unpack(call, 1);
    const object = construct(call.args[0], args, mask, call.site, call.args[2]);
    state.result ||= (call.mask & ~bitOf(1)) !== 0;
    return object;
  });
  define(Object, "assign", (call) => {
    const target = Object(call.args[0]);
    state.site = call.site;
    call.args.slice(1).forEach((source, index) => {
      copyFields(
        target,
        source,
        (call.mask & (bitOf(index + 1) | 3)) !== 0,
        [],
        (to, key, value) => {
          to[key] = value;
        },
      );
    });
    state.result = (call.mask & 3) !== 0;
    return target;
  });
  for (const [name, hint] of /** @type {const} */ ([
    ["String", "string"],
    ["Number", "number"],
  ])) {
    define(globalThis, name, (call) => {
      if (isObject(call.args[0])) {
        call.args = [coerce(call.args[0], hint, call.mask !== 0, call.site)];
        call.mask |= state.result ? bitOf(0) : 0;
      }
      return call.under(COPIES);
    });
  }
  for (const owner of [Object, Reflect]) {
    define(owner, "defineProperty", (call) => {
      const [object, , property] = call.args;
      const done = defineProperty(object, keyIn(call, 1), property, call.mask !== 0, call.site);
      state.result = (call.mask & 3) !== 0;
      return owner === Object ? demandDefined(done, object, call.site) : done;
    });
    define(owner, "setPrototypeOf", (call) => {
      inherit(call.args[0], call.args[1], call.mask !== 0, call.site);
      return call.under(PASSES);
    });
  }
  define(Object, "defineProperties", ({ args, mask, site }) =>
    defineProperties(args[0], args[1], mask !== 0, site),
  );
  define(Object, "create", ({ args, mask, site }) => {
    const object = inherit(Object.create(args[0]), args[0], mask !== 0, site);
    return defineProperties(object, args[1] ?? {}, mask !== 0, site);
  });
  define(Reflect, "set", (call) => {
    const [object, , value] = call.args;
    if (call.args.length > 3 || !isObject(object) || isDeeplySecret(call.args[1])) {
      return call.under(UNKNOWN);
    }
    const key = keyIn(call, 1);
    assign(object, key, call.mask !== 0, call.site);
    converting(object, key, value);
    const done = Reflect.set(object, key, value);
    state.result = call.mask !== 0;
    return done;
  });
  if (inside) {
    // Each of these runs code, now or later, that no label follows.
    for (const name of ["FinalizationRegistry", "Promise", "Proxy"]) {
      define(globalThis, name, refused(name));
    }
    define(Promise, "*", refused("Promise"));
    define(Promise.prototype, "*", refused("Promise"));
    define(Proxy, "*", refused("Proxy"));
    define(Array, "fromAsync", refused("Promise"));
  }
}

module.exports = { defineReflectionModels, inherit };
