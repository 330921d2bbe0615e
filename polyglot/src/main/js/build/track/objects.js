// Compiles the literals that make objects: arrays, plain objects and classes.
"use strict";
const { SIGN } = require("../../runtime/bundle.js");
const { bitsFrom } = require("../../runtime/track/state.js");
const { quote } = require("../lines.js");
const { nameOf } = require("../syntax.js");
const { elementsOf, superCall } = require("./calls.js");
const { T } = require("./context.js");
const { compile, keep } = require("./expressions.js");
const { functionParts, named } = require("./functions.js");
const { PUBLIC, join, literal } = require("./labels.js");
const { primitiveOf } = require("./places.js");

/** @typedef {import("../syntax.js").Node} Node */
/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./labels.js").Value} Value */
/** @typedef {Value & {text: string}} Key `text` is how a literal or a class writes it */

/** @param {Context} c @param {Node} part @returns {Key} */
function keyFor(c, part) {
  if (part.computed) {
    const key = c.fix(primitiveOf(c, compile(c, part.key), "string", part));
    return { ...key, text: `[${key.code}]` };
  }
  const name = String(nameOf(part));
  const isPrivate = part.key.type === "PrivateIdentifier";
  return {
    ...literal(quote(name)),
    text: isPrivate ? name : part.shorthand ? `[${quote(name)}]` : quote(name),
  };
}

/** @param {Context} c @param {Node} part @param {Key} key @param {import("./functions.js").Role} [given] */
function method(c, part, key, given = {}) {
  const role = { ...given };
  const shadow = part.key.type === "PrivateIdentifier" ? `this.${key.text}${SIGN}` : "";
  if (part.kind === "get") {
    role.onReturn = (label) =>
      shadow ? `${shadow} = ${label};` : `${T}.labelField(this, ${key.code}, ${label});`;
  } else if (part.kind === "set") {
    role.assigned = shadow || `${T}.has(this, ${key.code})`;
  }
  const { head, body } = functionParts(c, part.value, role);
  const prefix =
    part.kind === "get" || part.kind === "set" ? `${part.kind} ` : part.value.generator ? "*" : "";
  return `${prefix}${key.text}${head} ${body}`;
}

/** @param {Context} c @param {Node} node @returns {Value} */
function ObjectExpression(c, node) {
  const object = c.fresh();
  const site = c.site(node);
  /** @type {string[]} */
  const methods = [];
  let marks = "";
  let mayOverwrite = false;
  const parts = node.properties.map((/** @type {Node} */ part, /** @type {number} */ index) => {
    if (part.type === "SpreadElement") {
      const { code, label } = compile(c, part.argument);
      const copy = c.temporary(`${T}.copyFields({}, ${code}, ${label})`);
      c.watch({ code: copy, label: `${T}.isMarked(${copy})` }, part);
      marks += `${T}.copyFields(${object}, ${copy}, false, [], () => {});`;
      mayOverwrite = true;
      return `...${copy}`;
    }
    const key = keyFor(c, part);
    marks += c.when(key.label, `${T}.store(${object}, null, ${site});`);
    if (part.method || part.kind !== "init") {
      methods.push(key.code);
      return method(c, part, key);
    }
    const value = keep(c, compile(c, part.value, nameOf(part)), node.properties.slice(index + 1));
    if (key.text === '"__proto__"') {
      marks += `${T}.inherit(${object}, ${value.code}, ${value.label}, ${site});`;
    } else {
      const overwrite = mayOverwrite ? `${T}.overwrite(${object}, ${key.code});` : "";
      marks += c.when(value.label, `${T}.store(${object}, ${key.code}, ${site});`, overwrite);
    }
    return `${key.text}: ${value.code}`;
  });
  c.emit(`const ${object} = {${parts}};${marks}`);
  c.emit(methods.length > 0 ? `${T}.ownMethods(${object}, [${methods}]);` : "");
  return { code: object, label: PUBLIC, fixed: true };
}

/** Code that a class runs outside its methods. @param {Context} c @param {() => void} work */
function initializer(c, work) {
  const outer = c.routine;
  const watch = { ...outer.watch, given: outer.watch.given.filter((name) => name !== "this") };
  c.routine = { ...outer, self: PUBLIC, locals: [], loops: [], onReturn: null, watch };
  const text = c.capture(work);
  const { locals } = c.routine;
  c.routine = outer;
  return `{${locals.length > 0 ? `let ${locals};` : ""}${text}}`;
}

/** @param {Context} c @param {Node} part @param {Key} key */
function field(c, part, key) {
  const isPrivate = part.key.type === "PrivateIdentifier";
  if (
    key.label === PUBLIC &&
    (part.value === null || (part.value.type === "Literal" && !part.value.regex))
  ) {
    return `${key.text}${part.value === null ? "" : ` = ${compile(c, part.value).code}`};`;
  }
  const body = initializer(c, () => {
    const value = part.value === null ? literal("undefined") : compile(c, part.value, nameOf(part));
    c.emit(c.when(key.label, `${T}.markWhole(this);`));
    c.emit(
      isPrivate
        ? `this.${key.text}${SIGN} = ${value.label};`
        : c.when(value.label, `${T}.store(this, ${key.code}, ${c.site(part)});`),
    );
    c.emit(`return ${value.code};`);
  });
  return `${key.text} = (() => ${body})();`;
}

/** @param {Context} c @param {Node} node @param {string} parent @param {string} mask */
function implicitConstructor(c, node, parent, mask) {
  const outer = c.routine;
  c.routine = { ...outer, parent };
  const forward = node.superClass ? `${superCall(c, "given", `mask & ${bitsFrom(0)}`, node)};` : "";
  c.routine = outer;
  return `constructor(...given) {const mask = ${mask}; ${forward} ${T}.result = false;}`;
}

/** @param {Context} c @param {Node} node */
function classText(c, node) {
  /** @type {Node[]} */
  const parts = node.body.body;
  const parent = node.superClass ? c.fix(compile(c, node.superClass)) : literal("null");
  const keys = parts.map((part) => (part.type === "StaticBlock" ? null : keyFor(c, part)));
  const privates = parts.filter((part) => part.key?.type === "PrivateIdentifier");
  const shadows = privates
    .filter((part) => part.kind !== "method")
    .map((part) => `${part.static ? "static " : ""}${nameOf(part)}${SIGN} = false;`);
  // The fields of a base class are set before its constructor starts, and may make calls.
  const hasFields = parts.some((part) => part.type === "PropertyDefinition" && !part.static);
  const isEarly = hasFields && !node.superClass;
  const mask = isEarly ? `this.#${SIGN}` : `${T}.enter()`;
  const chosen = join(parent.label, ...keys.map((key) => key?.label ?? PUBLIC));
  const hidden = c.when(chosen, `${T}.markWhole(this); ${T}.markWhole(this.prototype);`);
  const start = [
    `static {${T}.ownClass(this, ${privates.some((part) => !part.static)});${hidden}}`,
    // A derived class's are set before super() returns, perhaps from a library that had a secret.
    hasFields
      ? `#${SIGN} = ${isEarly ? `${T}.enter()` : `${T}.isLibrarySecret() && ${T}.markWhole(this)`};`
      : "",
    ...new Set(shadows),
    parts.some((part) => part.kind === "constructor")
      ? ""
      : implicitConstructor(c, node, parent.code, mask),
  ];
  const members = parts.map((part, index) => {
    const key = keys[index];
    if (key === null) {
      return `static ${initializer(c, () => c.emit(require("./statements.js").block(c, part.body)))}`;
    }
    const role = part.kind === "constructor" ? { mask, parent: parent.code } : {};
    const text =
      part.type === "MethodDefinition" ? method(c, part, key, role) : field(c, part, key);
    return `${part.static ? "static " : ""}${text}`;
  });
  const heritage = node.superClass ? `extends ${parent.code}` : "";
  return `class ${node.id?.name ?? ""} ${heritage} {${start.join("")}${members.join(" ")}}`;
}

/** @type {import("./expressions.js").Compilers} */
const compilers = {
  ObjectExpression,
  ClassExpression: (c, node, name) => c.computed(named(classText(c, node), name), PUBLIC),
  ArrayExpression(c, node) {
    const { list, values } = elementsOf(c, node.elements);
    return c.computed(`[${list}]`, join(...values.map(({ label }) => label)));
  },
};

module.exports = { classText, compilers };
