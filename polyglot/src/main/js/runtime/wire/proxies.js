// What stands on this side for the other side's functions, classes and objects.
"use strict";
const { demand } = require("./tags.js");

/** @typedef {import("./peer.js").Peer} Peer */

const INSPECT = Symbol.for("nodejs.util.inspect.custom");
/** Libraries look for these on any object. */
const PROBED = new Set(["inspect", "length", "then", "toJSON"]);

/** The top-level classes of each proxy's object. @type {WeakMap<object, unknown[]>} */
const classesOf = new WeakMap();

/** @param {Peer} peer @param {string} name @param {(args: unknown[]) => unknown[]} request */
function remoteFunction(peer, name, request) {
  const exit = name === "" ? "a call to the host" : `a call to ${name}`;
  const code = { [name]: (/** @type {unknown[]} */ ...args) => peer.request(request(args), exit) };
  peer.door.adopt(code[name]);
  return code[name];
}

/** @param {Peer} peer */
function functionProxy(peer) {
  const operation = peer.bundle.mode === "split" ? "apply" : "call";
  /** @type {Function} */
  const proxy = remoteFunction(peer, "", (args) => [operation, proxy, args]);
  return proxy;
}

/** @param {Peer} peer @param {unknown} description */
function objectProxy(peer, description) {
  demand(Array.isArray(description), "an object needs a description");
  const [name, classes, methodNames] = description;
  demand(
    typeof name === "string" && Array.isArray(classes) && Array.isArray(methodNames),
    "an object needs a description",
  );
  const text = `[${name} on the other side of the enclave's wall]`;
  // The host lets the enclave use any member, and the enclave only those that the host's code names.
  const isOpen = !peer.modules.isHost;
  /** @param {unknown} key */
  const mayName = (key) => typeof key === "string" && (isOpen || peer.references.usedHere.has(key));
  const exit = "a member of the host's object";
  /** @returns {string[]} */
  const keys = () => (isOpen ? peer.request(["keys", proxy], exit) : refuse("list the members of"));
  /** @type {Map<PropertyKey, Function>} */
  const methods = new Map([[INSPECT, () => text]]);
  for (const method of methodNames.filter(mayName)) {
    methods.set(
      method === "@@iterator" ? Symbol.iterator : method,
      remoteFunction(peer, method, (args) => ["method", proxy, method, args]),
    );
  }
  /** @param {string} what @returns {never} */
  const refuse = (what) => {
    const error = new TypeError(`Cannot ${what} ${text}. Use its members by name.`);
    peer.door.received(error);
    throw error;
  };
  /** @param {unknown} id @param {string} access */
  const classOf = (id, access) =>
    Number.isInteger(id) && peer.bundle.slots[Number(id)]?.access === access
      ? peer.modules.variables[`v${id}`]
      : undefined;
  /** @type {object} */
  const proxy = new Proxy(
    {},
    {
      get(target, key, receiver) {
        if (key === "constructor") {
          return classOf(classes[0], "class") ?? { name };
        }
        if (methods.has(key) || typeof key === "symbol" || key in target) {
          return methods.get(key) ?? Reflect.get(target, key);
        }
        if (receiver === proxy && mayName(key) && key !== "then") {
          return peer.getMember(proxy, key, exit);
        }
        return PROBED.has(key) || key === "stack" ? undefined : refuse("compute a member of");
      },
      set(_, key, value, receiver) {
        if (receiver !== proxy || !mayName(key)) {
          refuse("compute a member of");
        }
        peer.request(["set", proxy, key, value], `a field of the host's object`);
        return true;
      },
      has: (_, key) => methods.has(key) || (typeof key === "string" && keys().includes(key)),
      ownKeys: keys,
      // For instanceof with a base class that both sides have. The enclave takes no host's word for it.
      getPrototypeOf: () =>
        (isOpen ? [] : classes).map((id) => classOf(id, "here")).find(Boolean)?.prototype ??
        Object.prototype,
      getOwnPropertyDescriptor: (_, key) =>
        isOpen && typeof key === "string" && keys().includes(key)
          ? { value: Reflect.get(proxy, key), writable: true, enumerable: true, configurable: true }
          : undefined,
      defineProperty: () => refuse("define a member of"),
      deleteProperty: () => refuse("delete a member of"),
      setPrototypeOf: () => refuse("change the class of"),
      preventExtensions: () => refuse("freeze"),
    },
  );
  classesOf.set(proxy, classes);
  peer.door.adopt(proxy);
  return proxy;
}

/** @param {Peer} peer @param {number} id */
function functionStub(peer, id) {
  const { name, takesThis } = peer.bundle.slots[id];
  const exit = `a call to ${name}`;
  const { [name]: stub } = {
    [name]: function (/** @type {unknown[]} */ ...args) {
      const self = takesThis ? [this] : [];
      return peer.request(new.target ? ["new", id, args] : ["run", id, args, ...self], exit);
    },
  };
  peer.door.adopt(stub);
  return stub;
}

/** @param {Peer} peer @param {number} id @param {import("../bundle.js").Slot} slot */
function stubOf(peer, id, { name, statics = [] }) {
  const stub = functionStub(peer, id);
  Object.defineProperty(stub, Symbol.hasInstance, {
    value: (/** @type {object} */ object) => classesOf.get(object)?.includes(id) ?? false,
  });
  for (const [key, isMethod] of statics) {
    const exit = `a member of ${name}`;
    Object.defineProperty(
      stub,
      key,
      isMethod
        ? { value: remoteFunction(peer, key, (args) => ["method", id, key, args]) }
        : {
            get: () => peer.getMember(id, key, exit),
            set: (value) => peer.request(["set", id, key, value], exit),
          },
    );
  }
  return stub;
}

module.exports = { functionProxy, objectProxy, stubOf };
