// Compiles assignments and patterns.
"use strict";
const { quote } = require("../lines.js");
const { nameOf } = require("../syntax.js");
const { T } = require("./context.js");
const { binary, branches, compile, keep, logical, placeOf, under } = require("./expressions.js");
const { join, literal } = require("./labels.js");
const { declare, fieldPlace, keyOf } = require("./places.js");

/** @typedef {import("../syntax.js").Node} Node */
/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./labels.js").Value} Value */

/**
 * @param {Context} c @param {Node} target @param {Value} value
 * @param {string | null} keyword that declares the names, or null to assign them
 */
function assign(c, target, value, keyword) {
  if (target.type === "AssignmentPattern") {
    const given = c.fix(value);
    const chosen = branches(c, (give) => {
      const fallback = give(() => under(compile(c, target.right, target.left.name), given.label));
      return `if (${given.code} === undefined) {${fallback}} else {${give(() => given)}}`;
    });
    assign(c, target.left, chosen, keyword);
  } else if (target.type === "ArrayPattern") {
    assignElements(c, target, value, keyword);
  } else if (target.type === "ObjectPattern") {
    assignFields(c, target, c.fix(value), keyword);
  } else if (keyword !== null) {
    declare(c, target, value, keyword);
  } else {
    const kept = keep(c, value, [target]);
    placeOf(c, target).write(kept);
  }
}

/** @param {Context} c @param {Node} pattern @param {Value} value @param {string | null} keyword */
function assignElements(c, pattern, value, keyword) {
  /** @type {Node[]} */
  const elements = pattern.elements;
  const most = elements.at(-1)?.type === "RestElement" ? Infinity : elements.length;
  const list = c.temporary(
    `${T}.listOf(${value.code}, ${value.label}, ${c.site(pattern)}, ${most})`,
  );
  const { label } = c.watch({ code: list, label: c.temporary(`${T}.result`) }, pattern);
  elements.forEach((element, index) => {
    const isRest = element?.type === "RestElement";
    if (element !== null) {
      const code = isRest ? `${list}.slice(${index})` : `${list}[${index}]`;
      const marked = isRest ? `${T}.isWhole(${list})` : `${T}.has(${list}, ${index})`;
      assign(
        c,
        isRest ? element.argument : element,
        c.watch(c.computed(code, join(label, marked)), pattern),
        keyword,
      );
    }
  });
}

/** @param {Context} c @param {Node} pattern @param {Value} object @param {string | null} keyword */
function assignFields(c, pattern, object, keyword) {
  /** @type {Value[]} */
  const keys = [];
  c.emit(pattern.properties.length === 0 ? `(${object.code}).valueOf;` : "");
  for (const part of pattern.properties) {
    if (part.type === "RestElement") {
      const label = join(object.label, ...keys.map((key) => key.label));
      const rest = `${T}.copyFields({}, ${object.code}, ${label}, [${keys.map((key) => key.code)}])`;
      const code = c.temporary(rest);
      c.watch({ code, label: `${T}.isMarked(${code})` }, part);
      assign(c, part.argument, { code, label: join() }, keyword);
    } else {
      const key = part.computed
        ? c.fix(keyOf(c, object, compile(c, part.key), part))
        : literal(quote(String(nameOf(part))));
      keys.push(key);
      assign(c, part.value, fieldPlace(c, object, key, part).read(), keyword);
    }
  }
}

/**
 * As in `[a, b] = [b, a]`, where each element keeps its own label.
 * @param {Context} c @param {Node} pattern @param {Node} source @param {string | null} keyword
 */
function assignInPairs(c, pattern, source, keyword) {
  const isPlain = (/** @type {Node} */ node) =>
    node !== null && !/^(Spread|Rest)Element$/.test(node.type);
  if (
    pattern.type !== "ArrayPattern" ||
    source.type !== "ArrayExpression" ||
    pattern.elements.length !== source.elements.length ||
    ![...pattern.elements, ...source.elements].every(isPlain)
  ) {
    return false;
  }
  /** @type {Value[]} */
  const values = source.elements.map((/** @type {Node} */ element) => c.fix(compile(c, element)));
  values.forEach((value, index) => assign(c, pattern.elements[index], value, keyword));
  return true;
}

/** @param {Context} c @param {Node} node @returns {Value} */
function AssignmentExpression(c, node) {
  const { left, right, operator } = node;
  const isUsed = node.parent.type !== "ExpressionStatement";
  if (left.type.endsWith("Pattern")) {
    if (!isUsed && assignInPairs(c, left, right, null)) {
      return literal("undefined");
    }
    const value = c.fix(compile(c, right));
    assign(c, left, value, null);
    return value;
  }
  const place = placeOf(c, left, [right]);
  /** @param {Value} given */
  const write = (given) => {
    const value = isUsed ? c.fix(given) : given;
    place.write(value);
    return value;
  };
  const value = () => compile(c, right, left.name);
  const name = operator.slice(0, -1);
  if (name === "") {
    return write(value());
  }
  if (name === "&&" || name === "||" || name === "??") {
    const old = c.fix(place.read());
    return logical(c, name, old, () => write(c.fix(under(value(), old.label))));
  }
  const old = keep(c, place.read(), [right]);
  return write(binary(c, name, old, compile(c, right), node));
}

module.exports = { assign, assignInPairs, compilers: { AssignmentExpression } };
