// The objects that cross by reference: this side's by handle, and the other side's as proxies.
"use strict";
const { findProperty } = require("../values.js");
const { Constants } = require("./constants.js");
const { functionProxy, objectProxy } = require("./proxies.js");
const { Refusal, demand } = require("./tags.js");

/** Through these, any object leads to the builtins. */
const FORBIDDEN = /^(constructor|prototype|caller|callee|arguments|__.*__)$/;
const ITERATOR = "@@iterator";

/** @param {string} name @returns {PropertyKey} */
const keyOf = (name) => (name === ITERATOR ? Symbol.iterator : name);

/** @param {object} object */
function namesIn(object) {
  const names = new Set([ITERATOR]);
  for (
    let owner = object;
    owner !== null && owner !== Object.prototype;
    owner = Object.getPrototypeOf(owner)
  ) {
    Object.getOwnPropertyNames(owner).forEach((name) => names.add(name));
  }
  return names;
}

class References {
  /** @type {Map<number, {object: object, sends: number}>} */
  #shared = new Map();
  /** @type {Map<object, number>} */
  #handles = new Map();
  #nextHandle = 1;
  /** @type {Map<number, {proxy: WeakRef<object>, count: {handle: number, receipts: number}}>} */
  #proxies = new Map();
  /** @type {WeakMap<object, number>} */
  #proxyHandles = new WeakMap();
  /** Handles whose proxies are gone, each with how often it had come. @type {number[][]} */
  dropped = [];
  /** @type {FinalizationRegistry<{handle: number, receipts: number}>} */
  #collected = new FinalizationRegistry((count) => {
    if (this.#proxies.get(count.handle)?.count === count) {
      this.#proxies.delete(count.handle);
    }
    this.dropped.push([count.handle, count.receipts]);
  });
  /** @type {Map<object, number>} */
  stubs = new Map();
  /** @type {Map<object, number>} */
  #classIds = new Map();
  constants = new Constants(this);

  /** @param {import("./peer.js").Peer} peer */
  constructor(peer) {
    this.peer = peer;
    this.door = peer.door;
    this.usedHere = new Set(peer.bundle.usedHere);
    this.usedThere = peer.bundle.usedThere && new Set(peer.bundle.usedThere);
    this.setThere = peer.bundle.setThere && new Set(peer.bundle.setThere);
    const { slots } = peer.bundle;
    /** @type {import("./kinds.js").Classes} */
    this.classes = {
      idOf: (prototype) => {
        const id = this.#classOf(prototype);
        return slots[id]?.shared ? id : -1;
      },
      withId: (id) => {
        demand(Number.isInteger(id) && slots[Number(id)]?.shared, "only one side has that class");
        return peer.modules.variables[`v${id}`];
      },
    };
  }

  /** The variable of the top-level class with this prototype, or -1. @param {object} prototype */
  #classOf(prototype) {
    if (!this.#classIds.has(prototype)) {
      for (const [id, slot] of Object.entries(this.peer.bundle.slots)) {
        try {
          if (slot.isClass && slot.access === "here") {
            this.#classIds.set(this.peer.modules.variables[`v${id}`].prototype, Number(id));
          }
        } catch {
          // Its definition has not run yet.
        }
      }
    }
    return this.#classIds.get(prototype) ?? -1;
  }

  /** @param {object} object */
  handleOfProxy(object) {
    return this.#proxyHandles.get(object);
  }

  /** @param {object} object */
  variableOfStub(object) {
    return typeof object === "function" ? this.stubs.get(object) : undefined;
  }

  /** @param {unknown} id @returns {any} a function or class that the other side may call */
  called(id) {
    const slot = Number.isInteger(id) ? this.peer.bundle.slots[Number(id)] : undefined;
    demand(slot?.called, "that is not a function that may be called");
    return this.peer.modules.variables[`v${id}`];
  }

  /** @param {number} id */
  calledFunction(id) {
    demand(!this.peer.bundle.slots[id]?.isClass, "a class is not a value");
    return this.called(id);
  }

  /** @param {object} object @returns {number} its handle */
  share(object) {
    if (!this.door.mayShare(object)) {
      throw new Refusal("A class, a builtin or a library's object cannot leave the enclave.");
    }
    const handle = this.#handles.get(object) ?? this.#nextHandle++;
    this.#handles.set(object, handle);
    this.#shared.set(handle, { object, sends: (this.#shared.get(handle)?.sends ?? 0) + 1 });
    return handle;
  }

  /** Null for a function; otherwise its class's name, its top-level classes and its methods. @param {object} object */
  describe(object) {
    if (typeof object === "function") {
      return null;
    }
    const ids = [];
    for (let owner = object; (owner = Object.getPrototypeOf(owner)) !== null; ) {
      ids.push(this.#classOf(owner));
    }
    const known = ids.filter((id) => id >= 0);
    const name = this.peer.bundle.slots[known[0]]?.name ?? "Object";
    return [name, known, this.methodsOf(object)];
  }

  /** @param {object} object */
  methodsOf(object) {
    return [...(this.usedThere ?? namesIn(object))].filter(
      (name) =>
        !FORBIDDEN.test(name) &&
        typeof findProperty(object, keyOf(name))?.property.value === "function" &&
        this.door.mayUse(object, keyOf(name)),
    );
  }

  /** @param {object} object @param {unknown} name @param {Set<string> | null} allowed null for all */
  member(object, name, allowed) {
    demand(
      typeof name === "string" &&
        (allowed?.has(name) ?? true) &&
        !FORBIDDEN.test(name) &&
        this.door.mayUse(object, keyOf(name)),
      "that member may not be used",
    );
    return keyOf(name);
  }

  /** @param {number} handle */
  shared(handle) {
    const entry = this.#shared.get(handle);
    demand(entry !== undefined, "there is no such handle");
    return entry.object;
  }

  /** @param {unknown} object */
  isShared(object) {
    return this.#handles.has(/** @type {object} */ (object));
  }

  /** A handle that was sent again meanwhile stays. @param {unknown} handle @param {unknown} receipts */
  release(handle, receipts) {
    const entry = this.#shared.get(/** @type {number} */ (handle));
    demand(typeof receipts === "number", "a count was expected");
    if (entry !== undefined && (entry.sends -= receipts) <= 0) {
      this.#shared.delete(/** @type {number} */ (handle));
      this.#handles.delete(entry.object);
    }
  }

  /** @param {number} handle @param {unknown} description */
  proxyFor(handle, description) {
    const known = this.#proxies.get(handle);
    let proxy = known?.proxy.deref();
    if (known !== undefined && proxy !== undefined) {
      known.count.receipts++;
      return proxy;
    }
    proxy = description === null ? functionProxy(this.peer) : objectProxy(this.peer, description);
    const count = { handle, receipts: 1 };
    this.#proxies.set(handle, { proxy: new WeakRef(proxy), count });
    this.#proxyHandles.set(proxy, handle);
    this.#collected.register(proxy, count);
    return proxy;
  }
}

module.exports = { References };
