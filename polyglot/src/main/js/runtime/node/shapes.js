// What the inspector prints for each kind of object, apart from its own properties.
"use strict";

/**
 * @typedef {object} Shape
 * @property {string} [base] stands for the whole object if it has no properties
 * @property {string} [prefix] goes before the bracket
 * @property {boolean} [list] whether the brackets are square
 * @property {(show: (value: unknown) => string, limit: number) => string[]} [items]
 * @property {(key: string) => boolean} [covers] whether the items or the base include a property
 * @property {string[]} [reveals] properties to show although they are not enumerable
 */

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} key */
const isIndex = (key) => String(Number(key) >>> 0) === key;

/**
 * @param {object} value
 * @returns {string | null} null if it has no prototype
 */
function classNameOf(value) {
  for (let owner = value; owner !== null; owner = Object.getPrototypeOf(owner)) {
    const maker = Object.getOwnPropertyDescriptor(owner, "constructor")?.value;
    if (
      typeof maker === "function" &&
      maker.name !== "" &&
      Object.prototype.isPrototypeOf.call(maker.prototype ?? {}, value)
    ) {
      return String(maker.name);
    }
  }
  const parent = Object.getPrototypeOf(value);
  return parent === null ? null : "Object <[Object: null prototype] {}>";
}

/**
 * @param {any} value
 * @param {string} [size]
 */
function titleOf(value, size = "") {
  const name = classNameOf(value);
  const tag = value[Symbol.toStringTag];
  const title = name === null ? `[Object${size}: null prototype]` : name + size;
  return typeof tag === "string" && tag !== "" && tag !== name ? `${title} [${tag}]` : title;
}

/**
 * @template T
 * @param {Iterable<T>} source
 * @param {number} size
 * @param {number} limit
 * @param {(item: T) => string} show
 */
function firstOf(source, size, limit, show) {
  const items = [];
  for (const item of source) {
    if (items.length >= limit) {
      return [...items, `... ${counted(size - limit, "more item")}`];
    }
    items.push(show(item));
  }
  return items;
}

/**
 * @param {unknown[]} array
 * @param {(value: unknown) => string} show
 * @param {number} limit
 */
function elementsOf(array, show, limit) {
  const items = [];
  let at = 0;
  while (at < array.length && items.length < limit) {
    if (Object.hasOwn(array, at)) {
      items.push(show(array[at++]));
    } else {
      const filled = Object.keys(array).find((key) => isIndex(key) && Number(key) > at);
      const end = Number(filled ?? array.length);
      items.push(`<${counted(end - at, "empty item")}>`);
      at = end;
    }
  }
  return at < array.length ? [...items, `... ${counted(array.length - at, "more item")}`] : items;
}

/**
 * @param {Uint8Array} bytes
 * @param {number} limit
 */
function hexOf(bytes, limit) {
  const pairs = Array.from(bytes.subarray(0, limit), (byte) => byte.toString(16).padStart(2, "0"));
  const rest = bytes.length > limit ? ` ... ${counted(bytes.length - limit, "more byte")}` : "";
  return pairs.join(" ") + rest;
}

/** @param {Function} value */
function describeFunction(value) {
  const source = Function.prototype.toString.call(value);
  if (source.startsWith("class ") || source.startsWith("class{")) {
    const parent = Object.getPrototypeOf(value)?.name;
    return `[class ${value.name || "(anonymous)"}${parent ? ` extends ${parent}` : ""}]`;
  }
  return `[${classNameOf(value)}${value.name ? `: ${value.name}` : " (anonymous)"}]`;
}

/**
 * As Node prints an error that has no stack: ours would show Cleave's own frames.
 * @param {any} error
 * @returns {Shape}
 */
function shapeOfError(error) {
  const className = classNameOf(error) ?? "";
  const name = error.name === "Error" && className.endsWith("Error") ? className : error.name;
  const base = `[${name}${error.message ? `: ${error.message}` : ""}]`;
  return {
    base,
    covers: (key) => (key === "name" || key === "message") && base.includes(error[key]),
    reveals: ["cause", "errors"].filter((key) => Object.hasOwn(error, key)),
  };
}

/**
 * @param {any} value
 * @returns {Shape | undefined}
 */
function shapeOfCollection(value) {
  if (Array.isArray(value)) {
    const plain = titleOf(value) === "Array";
    return {
      prefix: plain ? "" : titleOf(value, `(${value.length})`),
      list: true,
      items: (show, limit) => elementsOf(value, show, limit),
      covers: isIndex,
    };
  }
  if (ArrayBuffer.isView(value) && !(value instanceof DataView)) {
    const numbers = /** @type {Uint8Array} */ (value);
    return {
      prefix: titleOf(value, `(${numbers.length})`),
      list: true,
      items: (show, limit) => firstOf(numbers, numbers.length, limit, show),
      covers: isIndex,
    };
  }
  if (value instanceof Set) {
    return {
      prefix: titleOf(value, `(${value.size})`),
      items: (show, limit) => firstOf(value, value.size, limit, show),
    };
  }
  if (value instanceof Map) {
    return {
      prefix: titleOf(value, `(${value.size})`),
      items: (show, limit) =>
        firstOf(value, value.size, limit, ([key, item]) => `${show(key)} => ${show(item)}`),
    };
  }
  return undefined;
}

/**
 * @param {any} value an object or a function
 * @param {(value: unknown) => string} showPrimitive
 * @returns {Shape}
 */
function shapeOf(value, showPrimitive) {
  const collection = shapeOfCollection(value);
  if (collection !== undefined) {
    return collection;
  }
  if (typeof value === "function") {
    return { base: describeFunction(value) };
  }
  if (value instanceof Error) {
    return shapeOfError(value);
  }
  if (value instanceof RegExp) {
    return { base: RegExp.prototype.toString.call(value) };
  }
  if (value instanceof Date) {
    return { base: Number.isNaN(value.getTime()) ? "Invalid Date" : value.toISOString() };
  }
  const Box = [Number, String, Boolean, BigInt, Symbol].find((Kind) => value instanceof Kind);
  if (Box !== undefined) {
    return { base: `[${Box.name}: ${showPrimitive(value.valueOf())}]`, covers: isIndex };
  }
  const prefix = titleOf(value);
  if (value instanceof ArrayBuffer) {
    return {
      prefix,
      items: (_, limit) => [`[Uint8Contents]: <${hexOf(new Uint8Array(value), limit)}>`],
      reveals: ["byteLength"],
    };
  }
  if (value instanceof DataView) {
    return { prefix, reveals: ["byteLength", "byteOffset", "buffer"] };
  }
  if (value instanceof WeakMap || value instanceof WeakSet) {
    return { prefix, items: () => ["<items unknown>"] };
  }
  if (value instanceof Promise) {
    return { prefix, items: () => ["<unknown>"] };
  }
  return { prefix: prefix === "Object" ? "" : prefix };
}

module.exports = { shapeOf, titleOf, hexOf, counted };
