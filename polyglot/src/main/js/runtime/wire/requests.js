// What each request does. The sender may be hostile, so each checks all that it is given.
"use strict";
const { findProperty } = require("../values.js");
const { demand } = require("./tags.js");

/** @typedef {import("./peer.js").Peer} Peer */
/** @typedef {Record<string, (peer: Peer, ...operands: any[]) => unknown>} Requests */

/** @param {unknown} args */
function list(args) {
  demand(Array.isArray(args), "arguments must be a list");
  return args.slice();
}

/** An object that was handed out, or a class or a function by its variable. @param {Peer} peer @param {any} target */
function receiver({ references, bundle }, target) {
  if (typeof target === "number") {
    const slot = bundle.slots[target];
    demand(slot?.isClass || slot?.hasMembers, "that is not a class");
    return references.called(target);
  }
  demand(
    references.isShared(target) && typeof target === "object",
    "that object was not handed out",
  );
  return target;
}

/** @param {Peer} peer @param {any} code @param {unknown} args */
function apply({ references, door }, code, args) {
  demand(
    references.isShared(code) && typeof code === "function",
    "that function was not handed out",
  );
  return door.call(code, undefined, list(args));
}

/** @param {Peer} peer @param {any} target @param {unknown} name @param {unknown} args @param {Set<string> | null} allowed */
function invoke(peer, target, name, args, allowed) {
  const object = receiver(peer, target);
  const key = peer.references.member(object, name, allowed);
  const method = findProperty(object, key)?.property.value;
  demand(typeof method === "function", "there is no such method");
  return peer.door.call(method, object, list(args), key);
}

/** Between the two sides of a split script. @type {Requests} */
const SPLIT = {
  apply,
  new: ({ references, door }, id, args) => door.construct(references.called(id), list(args)),
  method: (peer, target, name, args) => invoke(peer, target, name, args, peer.references.usedThere),

  run({ bundle, modules, references, door }, id, args, self) {
    const code = references.called(id);
    // A constructor that ran again on one of the enclave's objects would reset it.
    demand(
      self === undefined ||
        (bundle.slots[id].takesThis && (modules.isHost || !references.isShared(self))),
      "a function of the enclave cannot be called on that object",
    );
    return door.call(code, self, list(args));
  },

  /** Gives the value, and whether the object holds it rather than computes it. */
  get(peer, target, name) {
    const object = receiver(peer, target);
    const key = peer.references.member(object, name, peer.references.usedThere);
    return [peer.door.get(object, key), findProperty(object, key)?.property.get === undefined];
  },

  set(peer, target, name, value) {
    const object = receiver(peer, target);
    const key = peer.references.member(object, name, peer.references.setThere);
    const found = findProperty(object, key);
    // A method that the other side replaced would be called with this side's values.
    demand(
      found === undefined || found.owner === object || found.property.set !== undefined,
      "a method may not be replaced",
    );
    peer.door.set(object, key, value);
  },

  keys(peer, target) {
    demand(peer.modules.isHost, "members may not be listed");
    return Object.keys(receiver(peer, target));
  },

  input({ modules }) {
    demand(modules.isHost, "only the host has a standard input");
    return new Uint8Array(modules.builtin("fs").readFileSync(0));
  },

  fetch({ bundle, modules, door }, id) {
    demand(Number.isInteger(id) && bundle.slots[id]?.fetched, "that variable may not be read");
    if (modules.isHost) {
      modules.load(bundle.slots[id].file);
    }
    return door.read(modules.variables, id);
  },

  advance({ bundle, modules }, file, step) {
    demand(
      Number.isInteger(file) && file in bundle.modules && Number.isInteger(step) && !modules.isHost,
      "there is no such module",
    );
    modules.advance(file, step);
  },

  drop({ references }, dropped) {
    list(dropped).forEach((pair) => references.release(list(pair)[0], pair[1]));
  },
};

/** From a Java caller. @type {Requests} */
const JAVA = {
  call: apply,
  invoke: (peer, target, name, args) => invoke(peer, target, name, args, null),

  export({ bundle, modules, door }, name, args) {
    modules.load(0);
    const id = bundle.exports.find(([exported]) => exported === name)?.[1];
    demand(id !== undefined, "the script exports no such function");
    const code = modules.variables[`v${id}`];
    return bundle.slots[id].isClass
      ? door.construct(code, list(args))
      : door.call(code, undefined, list(args));
  },

  release({ references }, handles) {
    list(handles).forEach((handle) => references.release(handle, Infinity));
  },
};

module.exports = { JAVA, SPLIT };
