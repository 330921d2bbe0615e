// Marks on the heap, which tell every alias of an object what is secret in it. An array, a typed
// array or a library's object is secret as a whole; any other object field by field.
"use strict";
const { Stamp, bufferOf, findProperty, isObject } = require("../values.js");

class Mark {
  whole = false;
  /** A secret was stored in it, as opposed to its being handed to secret(). */
  written = false;
  /** @type {Record<PropertyKey, boolean> | null} */
  fields = null;
  /** What it is a view of, as an iterator is of its array. @type {object[] | null} */
  sources = null;
  /** Other objects inherit from it. */
  inherited = false;
  /** While only the values of a Map, or of an entry, are secret, this stands for its keys. @type {object | null} */
  keys = null;
}

/** The members of a Map that show none of its values, or whose models see to that. @type {Set<PropertyKey>} */
const BLIND_TO_VALUES = new Set(["clear", "delete", "has", "keys", "set", "size"]);

class Marked extends Stamp {
  #mark = new Mark();

  /** @param {object} object @returns {Mark | undefined} */
  static find(object) {
    return #mark in object ? object.#mark : undefined;
  }

  /** @param {object} object @returns {Mark} */
  static of(object) {
    if (#mark in object) {
      return object.#mark;
    }
    heap.epoch++;
    return new Marked(object).#mark;
  }

  /** The label of a field that was just read. @param {any} object @param {PropertyKey} key @returns {boolean} */
  static has(object, key) {
    // Loops call this, so it calls nothing itself in the usual case.
    if (typeof object === "object" ? object === null : typeof object !== "function") {
      return false;
    }
    if (#mark in object) {
      const mark = object.#mark;
      if (mark.whole) {
        return (
          mark.keys === null || !(Array.isArray(object) ? key === 0 : BLIND_TO_VALUES.has(key))
        );
      }
      if (mark.fields !== null && mark.fields[key] === true) {
        return true;
      }
    }
    return heap.indirect && hasIndirectly(object, key);
  }
}

const heap = {
  /** A prototype has a mark or a buffer has two views, so an object's own mark is not enough. */
  indirect: false,
  /** Changes whenever an object that `isClean` accepted may have stopped being so. */
  epoch: 0,
  /** The host has called in again, perhaps between the reading of a field and of its label. */
  reentered: false,
  /** The other side's objects, which must not be searched. @type {WeakSet<object>} */
  remote: new WeakSet(),
};
const { find, has } = Marked;
const generators = Object.getPrototypeOf(function* () {}).prototype;

/** @param {boolean} happened whether an object's own mark may no longer be enough */
function noteIndirect(happened) {
  if (happened && !heap.indirect) {
    heap.indirect = true;
    heap.epoch++;
  }
}

/** Whether `has` is false for all its keys, which a loop remembers. @param {unknown} value */
const isClean = (value) => !isObject(value) || (!heap.indirect && find(value) === undefined);

/** @param {object} object @param {PropertyKey} key */
function hasIndirectly(object, key) {
  if (ArrayBuffer.isView(object)) {
    return isWhole(object);
  }
  if (key === "stack" && (has(object, "message") || has(object, "name"))) {
    return true;
  }
  return !Object.hasOwn(object, key) && has(Object.getPrototypeOf(object), key);
}

/** The label of `super[key]`. @param {unknown} object @param {PropertyKey} key @returns {boolean} */
const hasAbove = (object, key) =>
  isObject(object) && (has(object, key) || hasAbove(Object.getPrototypeOf(object), key));

/** Whether its keys, its size and all of its content are secret. @param {unknown} value @returns {boolean} */
function isWhole(value) {
  if (!isObject(value)) {
    return false;
  }
  const mark = find(value);
  if (
    mark !== undefined &&
    (mark.whole || (mark.sources !== null && mark.sources.some(isMarked)))
  ) {
    return true;
  }
  return (
    heap.indirect &&
    isWhole(ArrayBuffer.isView(value) ? bufferOf(value) : Object.getPrototypeOf(value))
  );
}

/** Whether it is secret, or one of its own fields is. @param {object} object @returns {boolean} */
function isMarked(object) {
  const fields = find(object)?.fields;
  return isWhole(object) || (!!fields && Reflect.ownKeys(fields).some((key) => fields[key]));
}

/** @param {object} object */
function markOf(object) {
  const mark = Marked.of(object);
  const isPrototype =
    Object.hasOwn(object, "constructor") || Object.getPrototypeOf(object) === generators;
  if (mark.inherited || typeof object === "function" || isPrototype) {
    noteIndirect(true);
  }
  return mark;
}

/** @param {object} object @param {boolean} [written] */
function markWhole(object, written = true) {
  const mark = find(object);
  if (mark !== undefined && mark.keys !== null) {
    markWhole(mark.keys);
    mark.keys = null;
  }
  if (mark?.whole !== true) {
    markOf(object).whole = true;
    if (ArrayBuffer.isView(object)) {
      Marked.of(bufferOf(object)).whole = true;
    }
  }
  if (written) {
    Marked.of(object).written = true;
    if (ArrayBuffer.isView(object)) {
      Marked.of(bufferOf(object)).written = true;
    }
  }
}

/** @param {object} holder a Map or an entry, with public keys, which gets a secret value */
function markValues(holder) {
  if (!isMarked(holder)) {
    Object.assign(markOf(holder), { whole: true, written: true, keys: {} });
  }
}

/** An engine may put an error's stack together when it is first read. @param {PropertyKey} key */
const isInStack = (key) => key === "message" || key === "name";

/** @param {object} object @param {PropertyKey} key */
function markField(object, key) {
  if (Array.isArray(object) || ArrayBuffer.isView(object)) {
    markWhole(object);
  } else if (find(object)?.fields?.[key] !== true) {
    const mark = markOf(object);
    mark.written = true;
    (mark.fields ??= Object.create(null))[key] = true;
    if (isInStack(key) && object instanceof Error) {
      markField(object, "stack");
    }
  }
}

/** @param {object} object @param {PropertyKey} key */
function unmarkField(object, key) {
  const fields = find(object)?.fields;
  if (fields?.[key] === true && !heap.reentered) {
    fields[key] = false;
  }
}

/** A public value is about to be assigned. @param {unknown} object @param {PropertyKey} key */
function overwrite(object, key) {
  // An assignment to a frozen field fails, perhaps silently, and the secret stays.
  if (
    isObject(object) &&
    find(object)?.fields?.[key] === true &&
    findProperty(object, key)?.property.writable !== false
  ) {
    unmarkField(object, key);
  }
}

/** @param {unknown} object one that has become a prototype */
function noteInheritance(object) {
  if (isObject(object) && find(object)?.inherited !== true) {
    Marked.of(object).inherited = true;
    noteIndirect(isMarked(object));
  }
}

/** @param {object} view @param {object[]} sources */
function link(view, sources) {
  const mark = Marked.of(view);
  mark.sources = [...new Set([...(mark.sources ?? []), ...sources])];
}

/** Adds the objects that an object holds to a list, and runs no getter. @param {any} object @param {object[]} list */
function addParts(object, list) {
  /** @param {unknown} part */
  const add = (part) => void (isObject(part) && list.push(part));
  if (ArrayBuffer.isView(object)) {
    list.push(bufferOf(object));
    return;
  }
  // Listing the keys of a long array would take far longer than searching it.
  const isPlainList = Array.isArray(object) && !heap.indirect;
  const values = isPlainList ? Object.values(object) : [];
  for (let index = 0; index < values.length; index++) {
    add(values[index]);
  }
  for (const key of isPlainList ? Object.getOwnPropertySymbols(object) : Reflect.ownKeys(object)) {
    add(Object.getOwnPropertyDescriptor(object, key)?.value);
  }
  /** @type {MapConstructor | null} */
  const Collection =
    object instanceof Map ? Map : object instanceof Set ? /** @type {any} */ (Set) : null;
  if (Collection !== null && !Object.hasOwn(object, "constructor")) {
    Collection.prototype.forEach.call(object, (value, key) => [value, key].forEach(add));
  }
}

/** Printing an object shows its class's name, too. @param {object} object */
function inheritsSecret(object) {
  for (let owner = object; (owner = Object.getPrototypeOf(owner)) !== null; ) {
    const type = Object.getOwnPropertyDescriptor(owner, "constructor")?.value;
    if (isMarked(owner) || has(type, "name")) {
      return true;
    }
  }
  return false;
}

/**
 * Whether a library that is given this value could find a secret in it.
 * @param {unknown} value
 * @param {(object: object) => boolean} [enters] which objects to search
 */
function isDeeplySecret(value, enters) {
  if (!isObject(value)) {
    return false;
  }
  const todo = [value];
  const visited = new Set();
  for (let object; (object = todo.pop()) !== undefined; ) {
    if (visited.has(object) || heap.remote.has(object) || enters?.(object) === false) {
      continue;
    }
    if (isMarked(object) || (heap.indirect && inheritsSecret(object))) {
      return true;
    }
    visited.add(object);
    todo.push(...(find(object)?.sources ?? []));
    // A library's function leads to all the other builtins, and to nothing of the script's.
    if (typeof object !== "function" || Object.keys(object).length > 0) {
      addParts(object, todo);
    }
    const parent = Object.getPrototypeOf(object);
    if (parent !== null && find(parent)?.inherited) {
      todo.push(parent);
    }
  }
  return false;
}

/** Makes a value secret, with all that it reaches. @template T @param {T} value */
function markDeeply(value) {
  /** @type {object[]} */
  const todo = isObject(value) ? [value] : [];
  const visited = new Set();
  for (let object; (object = todo.pop()) !== undefined; ) {
    if (typeof object === "object" && !visited.has(object) && !heap.remote.has(object)) {
      visited.add(object);
      markWhole(object, false);
      addParts(object, todo);
    }
  }
  return value;
}

module.exports = {
  find,
  has,
  hasAbove,
  heap,
  isClean,
  isDeeplySecret,
  isMarked,
  isWhole,
  link,
  markDeeply,
  markField,
  markValues,
  markWhole,
  noteIndirect,
  noteInheritance,
  overwrite,
  unmarkField,
};
