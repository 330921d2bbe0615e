// Compiles functions: their parameters take labels from the mask, and each return leaves one.
"use strict";
const { SIGN } = require("../../runtime/bundle.js");
const { NO_CALL, bitOf, bitsFrom } = require("../../runtime/track/state.js");
const { kernelOf } = require("../kernel/analysis.js");
const { Copy } = require("../kernel/copy.js");
const { quote } = require("../lines.js");
const { isSimple } = require("../scopes.js");
const { bindsThis, contains, lineOf, usesThis } = require("../syntax.js");
const { assign } = require("./assignments.js");
const { T } = require("./context.js");
const { compile } = require("./expressions.js");
const { PUBLIC, isConstant, join, literal } = require("./labels.js");

/** @typedef {import("../syntax.js").Node} Node */
/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./labels.js").Value} Value */

/**
 * @typedef {object} Role what a method adds to a plain function
 * @property {string} [mask] where a constructor finds its mask
 * @property {string} [parent] the class that it extends
 * @property {(label: string) => string} [onReturn] a getter's
 * @property {string} [assigned] the label of a setter's argument
 */

/** @param {Context} c @param {Value} value @param {Node} at */
function leave(c, value, at) {
  const { mask, onReturn } = c.routine;
  const label = onReturn ? c.settle(value.label) : value.label;
  c.emit(onReturn?.(label) ?? "");
  // What `leave` does for a tracked caller is written out, as small functions are called in loops.
  c.emit(`${T}.result = ${label}; ${T}.site = ${c.site(at)};`);
  c.emit(`if (${mask} < 0) ${T}.leave(${mask}, ${T}.result, ${value.code}, ${c.site(at)});`);
  c.emit(`return ${value.code};`);
}

/** The function's `arguments`, if it uses them. @param {Node} code */
function argumentsOf(code) {
  /** @type {import("../scopes.js").Binding | undefined} */
  let found;
  /** @param {Node} node */
  const isOwn = (node) =>
    node.binding?.kind === "arguments" && node.binding.owner === code && !!(found = node.binding);
  [...code.params, code.body].some((part) => contains(part, isOwn, bindsThis));
  return found;
}

/** Declares the parameters' labels, and returns the list for the function's head. @param {Context} c @param {Node} code @param {string} mask @param {Role} role */
function parameters(c, code, mask, role) {
  /** @type {Node[]} */
  const params = code.params;
  const all = argumentsOf(code);
  /** @param {number} bits */
  const labelFrom = (bits) => join(`(${mask} & ${bits}) !== 0`, role.assigned ?? PUBLIC);
  if (all !== undefined) {
    c.emit(`let ${c.tracked.labelOf(all)} = ${labelFrom(bitsFrom(0))};`);
  }
  // Parameters are copied where `arguments` could otherwise change them without their labels.
  const isKept = all === undefined && params.every(isSimple) && !code.generator;
  const names = params.map((param) => (isKept ? param.name : c.fresh()));
  if (c.unit.kind !== "statement") {
    c.routine.watch.given.push(...names);
  }
  return params.flatMap((param, index) => {
    const name = names[index];
    if (isKept) {
      const shadow = c.tracked.labelOf(param.binding);
      c.emit(isConstant(shadow) ? "" : `var ${shadow} = ${labelFrom(bitOf(index))};`);
      return [name];
    }
    if (param.type !== "RestElement") {
      assign(c, param, { code: name, label: labelFrom(bitOf(index)) }, "var");
      return [param.type === "AssignmentPattern" ? `${name} = undefined` : name];
    }
    c.emit(code.generator ? `const ${name} = [...arguments].slice(${index});` : "");
    assign(c, param.argument, { code: name, label: labelFrom(bitsFrom(index)) }, "var");
    return code.generator ? [] : [`...${name}`];
  });
}

/** In a trace, notes that a function was given a secret. @param {Context} c @param {Node} code @param {string} mask @param {boolean} isOutermost */
function watchEntry(c, code, mask, isOutermost) {
  const { flag } = c.routine.watch;
  const note =
    c.unit.kind === "statement"
      ? `saw(${c.unit.id}, ${lineOf(code)}, [])`
      : `receives(${c.unit.id}, ${lineOf(code)})`;
  c.emit(isOutermost ? `let ${flag} = false;` : "");
  c.emit(`if (!${flag} && (${mask} & ${bitsFrom(0) + 1}) !== 0) {${flag} = true; ${T}.${note};}`);
}

/** If the function is a kernel, lets its unlabelled copy run. @param {Context} c @param {Node} code @param {string} mask */
function tryKernel(c, code, mask) {
  const kernel = code === c.unit.definition ? kernelOf(c.tracked, c.unit) : null;
  if (kernel !== null) {
    const { start, entry } = new Copy(kernel).print(mask);
    c.start += start;
    c.emit(entry);
  }
}

/** A function's parameter list and body. @param {Context} c @param {Node} code @param {Role} [role] */
function functionParts(c, code, role = {}) {
  if (code.async) {
    return {
      head: "()",
      body: `{throw new TypeError("An async function cannot run in the enclave.");}`,
    };
  }
  const outer = c.routine;
  const isArrow = code.type === "ArrowFunctionExpression";
  const mask = c.fresh();
  const hasThis = !isArrow && usesThis(code);
  const isOutermost = outer === c.outermost && c.unit.kind !== "statement";
  const given = hasThis && role.parent === undefined ? ["this"] : [];
  c.routine = {
    self: isArrow ? outer.self : hasThis ? c.fresh() : PUBLIC,
    mask: code.generator ? "-1" : mask,
    locals: [],
    loops: [],
    onReturn: role.onReturn ?? null,
    parent: role.parent ?? outer.parent,
    watch: isOutermost
      ? { flag: c.fresh(), given }
      : { ...outer.watch, given: outer.watch.given.filter((name) => isArrow || name !== "this") },
  };
  /** @type {string[]} */
  let names = [];
  const text = c.capture(() => {
    c.emit(hasThis ? `const ${c.routine.self} = (${mask} & 1) !== 0;` : "");
    if (c.isWatched) {
      watchEntry(c, code, mask, isOutermost);
    }
    tryKernel(c, code, mask);
    names = parameters(c, code, mask, role);
    const isBlock = code.body.type === "BlockStatement";
    if (isBlock) {
      const { block } = require("./statements.js");
      c.emit(
        code.params.every(isSimple) ? block(c, code.body.body) : `{${block(c, code.body.body)}}`,
      );
    }
    const end = { loc: { start: isBlock ? code.loc.end : code.body.loc.start } };
    leave(c, isBlock ? literal("undefined") : compile(c, code.body), end);
  });
  const { locals } = c.routine;
  c.routine = outer;
  // A generator's body starts later, so its mask is taken as a default of a last parameter.
  const taken = `...{${SIGN}: ${mask} = (${T}.result = false, ${T}.enter())}`;
  const head = code.generator ? [...names, taken] : names;
  const isStrict = code.body.body?.some?.(
    (/** @type {Node} */ node) => node.directive === "use strict",
  );
  const start = [
    isStrict && head.every((name) => !/[.=]/.test(name)) ? '"use strict";' : "",
    code.generator
      ? ""
      : `const ${mask} = ${role.mask ?? `${T}.mask >= 0 ? ${T}.mask : ${T}.enter(); ${T}.mask = ${NO_CALL}`};`,
    locals.length > 0 ? `let ${locals};` : "",
  ];
  return { head: `(${head})`, body: `{${start.join("")}${text}}` };
}

/** @param {Context} c @param {Node} code */
function functionText(c, code) {
  const { head, body } = functionParts(c, code);
  return code.type === "ArrowFunctionExpression"
    ? `${head} => ${body}`
    : `function${code.generator ? "*" : ""} ${code.id?.name ?? ""}${head} ${body}`;
}

/** Gives an anonymous function or class the name that its place would. @param {string} text @param {string} [name] */
const named = (text, name) =>
  name === undefined || name === "__proto__"
    ? `(0, ${text})`
    : `{${quote(name)}: ${text}}[${quote(name)}]`;

/** @param {Context} c @param {Node} code @param {string} [name] @returns {Value} */
const FunctionExpression = (c, code, name) =>
  c.computed(`${T}.own(${named(functionText(c, code), name)})`, PUBLIC);

module.exports = {
  compilers: { ArrowFunctionExpression: FunctionExpression, FunctionExpression },
  functionParts,
  functionText,
  leave,
  named,
};
