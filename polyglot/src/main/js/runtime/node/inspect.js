// util.inspect: walks a value and prints it as Node 20 does.
"use strict";
const { escape, fitsOnOneLine, inColumns, quote } = require("./layout.js");
const { counted, shapeOf, titleOf } = require("./shapes.js");

/**
 * @typedef {object} Settings null stands for no limit
 * @property {number | null} [depth]
 * @property {number | null} [maxArrayLength]
 * @property {number | null} [maxStringLength]
 * @property {number} [breakLength]
 * @property {number | boolean} [compact] how many inner levels may share a line
 * @property {boolean} [sorted]
 */

const CUSTOM = Symbol.for("nodejs.util.inspect.custom");

/** @param {string} key */
function isPlainName(key) {
  const isLetter = (/** @type {string} */ c) => (c >= "a" && c <= "z") || (c >= "A" && c <= "Z");
  const isDigit = (/** @type {string} */ c) => c >= "0" && c <= "9";
  return key !== "" && [...key].every((c, at) => isLetter(c) || c === "_" || (at && isDigit(c)));
}

/** One walk over one value. */
class Inspection {
  /** @type {object[]} the objects that enclose the current one */
  path = [];
  /** @type {Map<object, number>} the objects that contain themselves, numbered */
  cycles = new Map();
  /** The level of the object that was opened last. */
  lastLevel = 0;

  /** @param {Settings} settings */
  constructor(settings) {
    const { depth = 2, maxArrayLength = 100, maxStringLength = 10000, compact = 3 } = settings;
    this.depth = depth ?? Infinity;
    this.maxArrayLength = maxArrayLength ?? Infinity;
    this.maxStringLength = maxStringLength ?? Infinity;
    this.breakLength = settings.breakLength ?? 80;
    this.compact = compact === true ? Infinity : Number(compact);
    this.sorted = settings.sorted ?? false;
  }

  get indentation() {
    return "  ".repeat(this.path.length);
  }

  get room() {
    return this.breakLength - 2 * this.path.length;
  }

  /** @param {any} value @returns {string} */
  show(value) {
    switch (typeof value) {
      case "string":
        return this.showString(value);
      case "bigint":
        return `${value}n`;
      case "object":
      case "function":
        return value === null ? "null" : (this.showCustom(value) ?? this.showObject(value));
      default:
        return Object.is(value, -0) ? "-0" : String(value);
    }
  }

  /** @param {string} whole */
  showString(whole) {
    const text = whole.slice(0, this.maxStringLength);
    const missing = whole.length - text.length;
    const rest = missing > 0 ? `... ${counted(missing, "more character")}` : "";
    if (text.length <= 16 || text.length <= this.room - 4) {
      return quote(text) + rest;
    }
    const lines = text.split("\n").map((line, at, all) => line + (at < all.length - 1 ? "\n" : ""));
    const quoted = lines.filter((line) => line !== "").map(quote);
    return quoted.join(` +\n${this.indentation}  `) + rest;
  }

  /** @param {any} value @returns {string | undefined} */
  showCustom(value) {
    if (typeof value[CUSTOM] !== "function" || value.constructor?.prototype === value) {
      return undefined;
    }
    const depth = this.depth - this.path.length;
    const shown = value[CUSTOM](depth, { depth, stylize: String }, inspect);
    if (shown === value) {
      return undefined;
    }
    return typeof shown === "object"
      ? this.show(shown)
      : String(shown).replaceAll("\n", `\n${this.indentation}`);
  }

  /** @param {any} value */
  showObject(value) {
    if (this.path.includes(value)) {
      this.cycles.set(value, this.cycles.get(value) ?? this.cycles.size + 1);
      return `[Circular *${this.cycles.get(value)}]`;
    }
    const shape = shapeOf(value, (primitive) => this.show(primitive));
    const keys = keysOf(value, shape);
    const open = (shape.prefix ? `${shape.prefix} ` : "") + (shape.list ? "[" : "{");
    const close = shape.list ? "]" : "}";
    if (keys.length === 0 && (shape.items?.(String, 0).length ?? 0) === 0) {
      return shape.base ?? open + close;
    }
    const level = this.path.length;
    if (level > this.depth) {
      return Object.getPrototypeOf(value) === null ? titleOf(value) : `[${titleOf(value)}]`;
    }

    this.lastLevel = level;
    this.path.push(value);
    const contents = shape.items?.((item) => this.show(item), this.maxArrayLength) ?? [];
    const items = [...contents, ...keys.map((key) => this.showProperty(value, key))];
    this.path.pop();
    if (this.sorted && !shape.list) {
      items.sort();
    }

    const anchor = this.cycles.has(value) ? `<ref *${this.cycles.get(value)}>` : "";
    const base = [anchor, shape.base].filter(Boolean).join(" ");
    const start = base === "" ? open : `${base} ${open}`;
    const rows = shape.list && items.length > 6 ? this.rowsOf(value, items) : items;
    if (
      rows.length === items.length &&
      this.lastLevel - level < this.compact &&
      fitsOnOneLine(rows, this.room - base.length - open.length)
    ) {
      return `${start} ${rows.join(", ")} ${close}`;
    }
    const newLine = `\n${this.indentation}`;
    return `${start}${newLine}  ${rows.join(`,${newLine}  `)}${newLine}${close}`;
  }

  /** @param {unknown[]} list @param {string[]} items */
  rowsOf(list, items) {
    return inColumns(items, {
      room: this.room,
      most: this.compact * 4,
      cut: items.length > this.maxArrayLength,
      numeric: items.every((_, at) => typeof list[at] === "number" || typeof list[at] === "bigint"),
    });
  }

  /** Runs no getter of the script's. @param {any} owner @param {string | symbol} key */
  showProperty(owner, key) {
    const property = Object.getOwnPropertyDescriptor(owner, key) ?? { value: owner[key] };
    const accessors = [property.get && "Getter", property.set && "Setter"].filter(Boolean);
    const shown = accessors.length > 0 ? `[${accessors.join("/")}]` : this.show(property.value);
    if (typeof key === "symbol" || property.enumerable === false) {
      return `[${escape(String(key), "'")}]: ${shown}`;
    }
    if (key === "__proto__") {
      return `['__proto__']: ${shown}`;
    }
    return `${isPlainName(key) ? key : quote(key)}: ${shown}`;
  }
}

/**
 * @param {object} value
 * @param {import("./shapes.js").Shape} shape
 */
function keysOf(value, { covers, reveals = [] }) {
  const names = Object.keys(value).filter((key) => !covers?.(key));
  const symbols = Object.getOwnPropertySymbols(value).filter((key) =>
    Object.prototype.propertyIsEnumerable.call(value, key),
  );
  return [...names, ...symbols, ...reveals.filter((key) => !names.includes(key))];
}

/**
 * @param {unknown} value
 * @param {Settings | boolean | null} [settings]
 * @param {number | null} [depth] as in the older form, inspect(value, false, depth)
 * @returns {string}
 */
function inspect(value, settings, depth) {
  return new Inspection({ depth, ...Object(settings) }).show(value);
}
inspect.custom = CUSTOM;

module.exports = { inspect };
