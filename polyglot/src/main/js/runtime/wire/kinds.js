// The kinds of object that cross as copies. Nothing else is ever built from a tape.
"use strict";
const { LeakError, bufferOf, defineField, sourceOf } = require("../values.js");
const { demand } = require("./tags.js");

/**
 * @typedef {object} Classes the script's classes that both sides have
 * @property {(prototype: object) => number} idOf or -1
 * @property {(id: unknown) => Function} withId
 */

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {number} head how many of its values `create` needs; the others may lead back to it
 * @property {(object: any, classes: Classes) => any[]} values
 * @property {(head: any[], classes: Classes) => any} create
 * @property {(object: any, values: any[]) => void} fill replaces its content
 */

const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError, LeakError];
const VIEWS = [
  ...[Int8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array],
  ...[Float32Array, Float64Array, BigInt64Array, BigUint64Array],
];

/** @param {any} object @param {any[]} [values] */
function fieldsOf(object, values = []) {
  for (const key of Object.keys(object)) {
    values.push(key, object[key]);
  }
  return values;
}

/** @param {any} object @param {any[]} values @param {number} first */
function setFields(object, values, first) {
  const keys = Object.keys(object);
  if (keys.some((key, index) => key !== values[first + 2 * index])) {
    keys.forEach((key) => Reflect.deleteProperty(object, key));
  }
  for (let index = first; index + 1 < values.length; index += 2) {
    const key = values[index];
    demand(typeof key === "string" || typeof key === "number", "a key must be a string");
    defineField(object, key, values[index + 1]);
  }
}

/** @param {ArrayBufferView} view */
const bytesOf = (view) => new Uint8Array(bufferOf(view), view.byteOffset, view.byteLength);

/** @param {unknown} value @returns {Uint8Array<ArrayBuffer>} */
function asBytes(value) {
  demand(value instanceof Uint8Array, "bytes were expected");
  return /** @type {Uint8Array<ArrayBuffer>} */ (value);
}

/** @param {string} name @param {(buffer: ArrayBuffer) => object} view @returns {Kind} */
const binary = (name, view) => ({
  name,
  head: 1,
  values: (object) => [
    (object instanceof ArrayBuffer ? new Uint8Array(object) : bytesOf(object)).slice(),
  ],
  create: ([bytes]) => view(new ArrayBuffer(asBytes(bytes).length)),
  fill: (object, [bytes]) =>
    (object instanceof ArrayBuffer ? new Uint8Array(object) : bytesOf(object)).set(asBytes(bytes)),
});

/** @param {string} name @param {object | null} prototype @returns {Kind} */
const record = (name, prototype) => ({
  name,
  head: 0,
  values: (object) => fieldsOf(object),
  create: () => (prototype === null ? Object.create(null) : {}),
  fill: (object, values) => setFields(object, values, 0),
});

const BYTES = binary("bytes", (buffer) => new Uint8Array(buffer));
const DICTIONARY = record("dictionary", Object.prototype);
const BARE = record("bare", null);
const BUFFER = binary("Buffer", (buffer) => /** @type {any} */ (globalThis).Buffer.from(buffer));

/** @type {Kind} */
const LIST = {
  name: "list",
  head: 0,
  values: (list) => Array.prototype.slice.call(list),
  create: () => [],
  fill(list, values) {
    list.length = 0;
    for (let index = 0; index < values.length; index++) {
      list.push(values[index]);
    }
  },
};

/** @type {Kind} */
const INSTANCE = {
  name: "instance",
  head: 1,
  values: (object, classes) => fieldsOf(object, [classes.idOf(Object.getPrototypeOf(object))]),
  create: ([id], classes) => Object.create(classes.withId(id).prototype),
  fill: (object, values) => setFields(object, values, 1),
};

/** Its class's name, its message, its class or nearest builtin one, and its fields. @type {Kind} */
const ERROR = {
  name: "error",
  head: 3,
  values(error, classes) {
    const id = classes.idOf(Object.getPrototypeOf(error));
    const base = ERRORS.find((type) => error instanceof type) ?? Error;
    const [name, message] = [error.constructor?.name, error.message].map((text) =>
      typeof text === "string" ? text : "",
    );
    const values = fieldsOf(error, [name, message, id < 0 ? base.name : id]);
    if (Object.hasOwn(error, "cause")) {
      values.push("cause", error.cause);
    }
    if (id < 0 && error.name !== base.name) {
      values.push("name", error.name);
    }
    return values.filter((_, at) => at < 3 || values[at - ((at + 1) % 2)] !== "stack");
  },
  create([name, message, type], classes) {
    demand(typeof name === "string" && typeof message === "string", "an error needs a message");
    const base = ERRORS.find((known) => known.name === (type ?? name)) ?? Error;
    const error = Reflect.construct(
      Error,
      [message],
      typeof type === "number" ? classes.withId(type) : base,
    );
    if (type === undefined && base.name !== name) {
      Object.defineProperty(error, "name", { value: name, writable: true, configurable: true });
    }
    return error;
  },
  fill(error, values) {
    setFields(error, values, 3);
    for (const key of ["cause", "message"].filter((name) => Object.hasOwn(error, name))) {
      const value = key === "cause" ? error.cause : values[1];
      Object.defineProperty(error, key, { value, enumerable: false });
    }
  },
};

/** @type {Map<object | null, Kind>} */
const BY_PROTOTYPE = new Map([
  [Array.prototype, LIST],
  [Object.prototype, DICTIONARY],
  [null, BARE],
  [Uint8Array.prototype, BYTES],
  [ArrayBuffer.prototype, binary("ArrayBuffer", (buffer) => buffer)],
  [DataView.prototype, binary("DataView", (buffer) => new DataView(buffer))],
]);
for (const View of VIEWS) {
  BY_PROTOTYPE.set(
    View.prototype,
    binary(View.name, (buffer) => new View(buffer)),
  );
}
BY_PROTOTYPE.set(Map.prototype, {
  name: "map",
  head: 0,
  values: (map) => [...Map.prototype.entries.call(map)].flat(),
  create: () => new Map(),
  fill(map, values) {
    map.clear();
    for (let index = 0; index + 1 < values.length; index += 2) {
      map.set(values[index], values[index + 1]);
    }
  },
});
BY_PROTOTYPE.set(Set.prototype, {
  name: "set",
  head: 0,
  values: (set) => [...Set.prototype.values.call(set)],
  create: () => new Set(),
  fill(set, values) {
    set.clear();
    values.forEach((value) => set.add(value));
  },
});
BY_PROTOTYPE.set(Date.prototype, {
  name: "Date",
  head: 0,
  values: (date) => [Date.prototype.getTime.call(date)],
  create: () => new Date(0),
  fill(date, [time]) {
    demand(typeof time === "number", "a date needs a number");
    date.setTime(time);
  },
});
BY_PROTOTYPE.set(RegExp.prototype, {
  name: "RegExp",
  head: 2,
  values: (expression) => [expression.source, expression.flags],
  create([source, flags]) {
    demand(typeof source === "string" && typeof flags === "string", "a pattern must be a string");
    return new RegExp(source, flags);
  },
  fill() {},
});

const BY_NAME = new Map(
  [...BY_PROTOTYPE.values(), BUFFER, INSTANCE, ERROR].map((kind) => [kind.name, kind]),
);

/** A copy of an object with accessors, or with methods that use `this`, would not behave like it. @param {any} object */
function hasBehaviour(object) {
  return Reflect.ownKeys(object).some((key) => {
    const { value, get, set } = Object.getOwnPropertyDescriptor(object, key) ?? {};
    return (
      (get ?? set) !== undefined ||
      (typeof value === "function" && (typeof key === "symbol" || /\bthis\b/.test(sourceOf(value))))
    );
  });
}

/** How an object is copied, or null if it crosses by reference. @param {any} object @param {Classes} classes */
function kindOf(object, classes) {
  if (typeof object === "function") {
    return null;
  }
  const prototype = Object.getPrototypeOf(object);
  const kind = BY_PROTOTYPE.get(prototype);
  if (kind !== undefined) {
    return (kind === DICTIONARY || kind === BARE) && hasBehaviour(object) ? null : kind;
  }
  if (object instanceof Error) {
    return ERROR;
  }
  if (object instanceof Uint8Array) {
    return BUFFER;
  }
  const isCollection = Array.isArray(object) || object instanceof Map || object instanceof Set;
  return !isCollection && classes.idOf(prototype) >= 0 ? INSTANCE : null;
}

module.exports = { BYTES, BY_NAME, DICTIONARY, LIST, bytesOf, kindOf };
