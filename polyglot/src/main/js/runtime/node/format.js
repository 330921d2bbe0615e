// util.format, which turns the arguments of console.log into text.
"use strict";

/**
 * Scripts that print only strings and numbers never load the inspector.
 * @param {unknown} value
 * @param {import("./inspect.js").Settings} [settings]
 * @returns {string}
 */
function show(value, settings) {
  if (typeof value === "number") {
    return Object.is(value, -0) ? "-0" : String(value);
  }
  return require("./inspect.js").inspect(value, settings);
}

/**
 * Whether the script, and not the language, says how this object becomes a string.
 * @param {any} value
 */
function convertsItself(value) {
  const convert = value[Symbol.toPrimitive] ?? value.toString;
  return (
    typeof convert === "function" &&
    !Function.prototype.toString.call(convert).includes("[native code]")
  );
}

/** @param {unknown} value */
function asString(value) {
  if (typeof value === "object" && value !== null && !convertsItself(value)) {
    return show(value, { depth: 0 });
  }
  return typeof value === "number" || typeof value === "bigint" ? show(value) : String(value);
}

/** @param {(value: any) => number} convert */
function numeric(convert) {
  return (/** @type {unknown} */ value) =>
    typeof value === "symbol" ? "NaN" : show(typeof value === "bigint" ? value : convert(value));
}

/** @param {unknown} value */
function asJson(value) {
  try {
    return String(JSON.stringify(value));
  } catch (error) {
    if (error instanceof TypeError && error.message.toLowerCase().includes("circular")) {
      return "[Circular]";
    }
    throw error;
  }
}

/** @type {Map<string, (value: unknown) => string>} */
const SPECIFIERS = new Map([
  ["s", asString],
  ["d", numeric(Number)],
  ["i", numeric(parseInt)],
  ["f", (value) => (typeof value === "symbol" ? "NaN" : show(parseFloat(String(value))))],
  ["j", asJson],
  ["o", (value) => show(value, { depth: 4 })],
  ["O", (value) => show(value)],
  ["c", () => ""],
]);

/** @param {unknown[]} values */
function format(...values) {
  const template = values[0];
  const parts = [];
  let next = 0;
  if (typeof template === "string" && values.length > 1) {
    let text = "";
    let done = 0;
    next = 1;
    for (let at = template.indexOf("%"); at >= 0; at = template.indexOf("%", at + 2)) {
      const letter = template[at + 1];
      const convert = next < values.length ? SPECIFIERS.get(letter) : undefined;
      if (convert !== undefined || letter === "%") {
        text += template.slice(done, at) + (convert === undefined ? "%" : convert(values[next++]));
        done = at + 2;
      }
    }
    parts.push(text + template.slice(done));
  }
  for (const value of values.slice(next)) {
    parts.push(typeof value === "string" ? value : show(value));
  }
  return parts.join(" ");
}

module.exports = { format };
