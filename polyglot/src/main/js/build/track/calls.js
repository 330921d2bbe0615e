// Compiles calls. The labels of the operands travel as a mask, and the result's in a register.
"use strict";
const { bitsFrom } = require("../../runtime/track/state.js");
const { quote } = require("../lines.js");
const { fieldMarkedBy, isGlobal, isMember, nameOf } = require("../syntax.js");
const { T } = require("./context.js");
const { compile, keep, memberParts, operands, shortCircuit } = require("./expressions.js");
const { PUBLIC, SECRET, bitsOf, join, literal, maskOf } = require("./labels.js");
const { primitiveOf, privateElement, raise } = require("./places.js");

/** @typedef {import("../syntax.js").Node} Node */
/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./labels.js").Value} Value */
/** @typedef {{list: string, bits: [string, number][], values: Value[]}} Arguments */

const MATH = new Set(
  Object.getOwnPropertyNames(Math).filter((name) => /^[a-z]/.test(name) && name !== "sumPrecise"),
);

/** The elements of an array literal, or the arguments of a call. @param {Context} c @param {Node[]} nodes @returns {Arguments} */
function elementsOf(c, nodes) {
  const values = nodes.map((node, index) => {
    if (node?.type !== "SpreadElement") {
      return node === null ? literal("") : keep(c, compile(c, node), nodes.slice(index + 1));
    }
    const { code, label } = compile(c, node.argument);
    const list = c.temporary(`${T}.collect(${code}, ${label}, ${c.site(node)})`);
    return c.watch({ code: `...${list}`, label: c.temporary(`${T}.result`) }, node);
  });
  const spread = nodes.findIndex((node) => node?.type === "SpreadElement");
  const bits = bitsOf(spread < 0 ? values : values.slice(0, spread));
  if (spread >= 0) {
    bits.push([join(...values.slice(spread).map(({ label }) => label)), bitsFrom(spread)]);
  }
  return { list: values.map(({ code }) => `${code},`).join(""), bits, values };
}

/** @param {Context} c @param {string} code of a call @param {string} chosen the callee's label @param {Node} at @returns {Value} */
function resultOf(c, code, chosen, at) {
  const name = c.temporary(code);
  const label = chosen === SECRET ? SECRET : c.temporary(join(chosen, `${T}.result`));
  return c.watch({ code: name, label, fixed: true }, at);
}

/** Only names, since a literal may be secret. @param {Node} callee @returns {string} */
function describe(callee) {
  if (callee.type === "MemberExpression") {
    return `${describe(callee.object)}${callee.computed ? "[...]" : `.${nameOf(callee)}`}`;
  }
  return callee.name ?? (callee.type === "ThisExpression" ? "this" : "(...)");
}

/** A primitive can carry no mark, so its field gets one. @param {Context} c @param {Node} member */
function markField(c, member) {
  const { object, key, place } = memberParts(c, member);
  const value = c.fix(place.read());
  const name = key?.code ?? quote(String(nameOf(member)));
  const mark =
    member.property.type === "PrivateIdentifier"
      ? c.capture(() => place.write({ ...value, label: SECRET }))
      : `${T}.store(${object.code}, ${name}, ${c.site(member)});`;
  c.emit(`if (typeof ${value.code} !== "object" || ${value.code} === null) {${mark}}`);
  return value;
}

/** @param {Context} c @param {Node} node @returns {Value} */
function api(c, node) {
  const [argument] = node.arguments;
  const value = fieldMarkedBy(node) ? markField(c, argument) : compile(c, argument);
  if (node.api === "trusted") {
    return value;
  }
  if (node.api === "secret") {
    raise(c, argument);
  }
  const code = value.primitive ? value.code : `${T}.${node.api}(${value.code})`;
  return c.computed(code, node.api === "secret" ? SECRET : PUBLIC, value.primitive);
}

/** Inside, Math is frozen, and its functions see only numbers. @param {Context} c @param {Node} node */
function math(c, node) {
  const given = operands(c, node.arguments);
  const isSecret = given.some(({ label }) => label === SECRET);
  const values = given.map((value) => (isSecret ? value : primitiveOf(c, value, "number", node)));
  const code = `Math.${nameOf(node.callee)}(${values.map((value) => value.code)})`;
  return c.computed(code, join(...values.map(({ label }) => label)), true);
}

/** @param {Context} c @param {Node} node @param {Node} callee @param {Node[]} later @param {() => Arguments} evaluate @returns {Value} */
function call(c, node, callee, later, evaluate) {
  const isMethod =
    callee.type === "MemberExpression" && !callee.variable && callee.text === undefined;
  const parts = isMethod ? memberParts(c, callee, later) : null;
  const code = c.fix(parts ? parts.place.read() : compile(c, callee));
  shortCircuit(c, node, code);
  const self = parts?.object.code ?? "undefined";
  const { list, bits, values } = evaluate();
  const mask = maskOf([[code.label, 1], ...bits]);
  const binding = callee.variable?.binding ?? callee.binding;
  const isKnown = isMethod
    ? callee.property.type === "PrivateIdentifier" && privateElement(callee).kind === "method"
    : binding && c.tracked.isTrackedFunction(binding);
  const direct = isMethod ? `${code.code}.call(${self}, ${list})` : `${code.code}(${list})`;
  c.at(node);
  if (isKnown) {
    c.emit(`${T}.mask = ${mask};`);
    return resultOf(c, direct, code.label, node);
  }
  const bitsName = /^\d+$/.test(mask) ? mask : c.temporary(mask);
  const general = `${T}.call(${code.code}, ${self}, [${list}], ${bitsName}, ${c.site(node)}, ${quote(describe(callee))})`;
  let text = `${T}.direct(${code.code}, ${bitsName}) ? ${direct} : ${general}`;
  if (isMember(callee, "push") && values.length === 1) {
    text = `${T}.pushes(${code.code}, ${self}, ${bitsName}) ? ${self}.push(${list}) : ${text}`;
  }
  return resultOf(c, text, code.label, node);
}

/** @type {import("./expressions.js").Compilers} */
const compilers = {
  CallExpression(c, node) {
    const { callee } = node;
    if (node.api) {
      return api(c, node);
    }
    if (callee.type === "Super") {
      const { list, bits } = elementsOf(c, node.arguments);
      return c.computed(superCall(c, `[${list}]`, maskOf(bits), node), PUBLIC);
    }
    const isPlain =
      !node.optional &&
      node.arguments.every((/** @type {Node} */ part) => part.type !== "SpreadElement");
    if (
      isPlain &&
      isMember(callee) &&
      isGlobal(callee.object, "Math") &&
      MATH.has(String(nameOf(callee)))
    ) {
      return math(c, node);
    }
    return call(c, node, callee, node.arguments, () => elementsOf(c, node.arguments));
  },

  TaggedTemplateExpression(c, node) {
    const { quasis, expressions } = node.quasi;
    return call(c, node, node.tag, expressions, () => {
      const raw = quasis.map((/** @type {Node} */ quasi) => quasi.value.raw).join("${0}");
      const values = [
        literal(c.temporary(`((strings) => strings)\`${raw}\``)),
        ...operands(c, expressions),
      ];
      return { list: values.map(({ code }) => code).join(), bits: bitsOf(values), values };
    });
  },

  NewExpression(c, node) {
    const type = c.fix(compile(c, node.callee));
    const { list, bits } = elementsOf(c, node.arguments);
    const mask = maskOf([[type.label, 1], ...bits]);
    c.at(node);
    const general = `${T}.construct(${type.code}, [${list}], ${mask}, ${c.site(node)})`;
    return resultOf(
      c,
      `${T}.constructs(${type.code}, ${mask}) ? new ${type.code}(${list}) : ${general}`,
      type.label,
      node,
    );
  },
};

/** @param {Context} c @param {string} args @param {string} mask @param {Node} at */
const superCall = (c, args, mask, at) =>
  `${T}.constructSuper(${c.routine.parent}, (args) => super(...args), ${args}, ${mask}, ${c.site(at)})`;

module.exports = { compilers, elementsOf, superCall };
