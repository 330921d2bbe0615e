// Variables and members, which are read and assigned together with their labels.
"use strict";
const { SIGN } = require("../../runtime/bundle.js");
const { quote } = require("../lines.js");
const { lineOf, nameOf } = require("../syntax.js");
const { loadAll } = require("../verbatim.js");
const { T } = require("./context.js");
const { fieldLabel, hoistMark } = require("./hoisting.js");
const { PUBLIC, SECRET, isConstant, join, literal } = require("./labels.js");

/** @typedef {import("../syntax.js").Node} Node */
/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./labels.js").Value} Value */
/** @typedef {{read(): Value, write(value: Value): void}} Place */

/** @param {Context} c @param {Node} node @param {Value} value about to be assigned to a module variable */
function noteHeld(c, node, value) {
  const { variable } = node;
  if (variable === undefined) {
    return;
  }
  if (c.side.isSecret(variable)) {
    c.emit(value.primitive ? "" : `${T}.isWhole(${value.code}) || ${T}.secret(${value.code});`);
  } else if (c.isTraced) {
    c.emit(c.when(value.label, `${T}.holds(${variable.id}, ${lineOf(node)});`));
  }
}

/** @param {Context} c @param {Node} node @returns {Place} */
function variablePlace(c, node) {
  const { variable } = node;
  const binding = variable?.binding ?? node.binding;
  if (binding === null) {
    return globalPlace(c, node);
  }
  const isDirect = variable === undefined || c.side.isDirect(node);
  const isHere = variable === undefined || c.side.access(variable) === "here";
  const code = variable === undefined ? node.name : c.side.codeOf(node);
  const own = isHere ? c.tracked.labelOf(binding) : PUBLIC;
  const shadow = isDirect || isConstant(own) ? own : `${SIGN}v.l${variable.id}`;
  const isFixed = !binding.reassigned && !binding.named && binding.kind !== "var";
  loadAll(node.loads).forEach((load) => c.emit(`${load};`));
  return {
    read() {
      const label = (isFixed && isHere && c.tracked.folded.get(binding)) || shadow;
      const primitive = c.tracked.isPrimitive(binding);
      const value = isDirect
        ? { code, label, primitive, fixed: isFixed }
        : c.computed(code, label, primitive);
      const kept = !isFixed && (binding.captured || variable) ? c.fix(value) : value;
      return variable === undefined ? kept : c.watch(kept, node);
    },
    write(value) {
      noteHeld(c, node, value);
      // An assignment to a constant fails, and must leave its label alone.
      if (!isConstant(shadow) && binding.kind !== "const") {
        c.emit(`${shadow} = ${value.label};`);
      }
      c.emit(`${code} = ${value.code};`);
    },
  };
}

/** @param {Context} c @param {Node} node @returns {Place} */
function globalPlace(c, node) {
  const { name } = node;
  const isBuiltin = name in globalThis && /^[A-Z]/.test(name);
  return {
    read() {
      if (name === "undefined" || name === "NaN" || name === "Infinity") {
        return literal(name);
      }
      return c.computed(name, isBuiltin ? PUBLIC : `${T}.has(globalThis, "${name}")`);
    },
    write(value) {
      c.emit(`${T}.assign(globalThis, "${name}", ${value.label}, ${c.site(node)});`);
      c.emit(`${name} = ${value.code};`);
    },
  };
}

/** @param {Context} c @param {Node} name @param {Value} value @param {string} keyword */
function declare(c, name, value, keyword) {
  const { binding } = name;
  const shadow = c.tracked.labelOf(binding);
  noteHeld(c, name, value);
  if (!isConstant(shadow)) {
    c.emit(`${keyword === "var" ? "var" : "let"} ${shadow} = ${value.label};`);
    if (isConstant(value.label) && !binding.reassigned) {
      c.tracked.folded.set(binding, value.label);
    }
  }
  c.emit(`${keyword} ${binding.name} = ${value.code};`);
}

/**
 * Makes a primitive of an operand, if it turns out to be an object.
 * @param {Context} c @param {Value} value @param {string} hint @param {Node} at
 * @param {(label: string) => string} [then] runs for anything but a number
 * @returns {Value}
 */
function primitiveOf(c, value, hint, at, then = () => "") {
  if (value.primitive) {
    const check = then(value.label);
    c.emit(check === "" ? "" : `if (typeof ${value.code} !== "number") {${check}}`);
    return value;
  }
  const [code, added] = [c.fresh(), c.fresh()];
  const coerce = `${code} = ${T}.coerce(${code}, "${hint}", ${value.label}, ${c.site(at)});`;
  c.emit(`let ${code} = ${value.code}, ${added} = false;`);
  c.emit(`if (typeof ${code} !== "number") {${coerce} ${added} = ${T}.result;${then(added)}}`);
  return { code, label: join(value.label, added), primitive: true };
}

/** @param {Context} c @param {Value} object @param {Value} key @param {Node} at */
const keyOf = (c, object, key, at) =>
  primitiveOf(c, key, "string", at, (label) =>
    c.when(label, `${T}.secretKey(${object.code}, ${c.site(at)});`),
  );

/**
 * Sets the label of a field that is about to be assigned.
 * @param {Context} c @param {Value} object @param {Value} key @param {string} label @param {Node} at
 */
function labelField(c, object, key, label, at) {
  // In a loop, the last object that was marked as a whole needs no more marks.
  const last =
    c.routine.loops.length > 0 && join(key.label, object.label, label) !== PUBLIC ? c.fresh() : "";
  /** @param {string} name */
  const store = (name) =>
    `${last && `${last} = `}${T}.store(${object.code}, ${name}, ${c.site(at)});`;
  const byKey = c.when(
    join(object.label, label),
    store(key.code),
    `${T}.overwrite(${object.code}, ${key.code});`,
  );
  const mark = c.when(key.label, store("null"), byKey);
  if (last === "") {
    c.emit(mark);
  } else {
    c.routine.locals.push(`${last} = null`);
    c.lastMarked.set(at, last);
    hoistMark(c, at, join(object.label, label), last);
    c.emit(`if (${object.code} !== ${last}) {${mark}}`);
  }
}

/** @param {Context} c @param {Value} object @param {Value} key a primitive @param {Node} at @param {string} [access] @returns {Place} */
function fieldPlace(c, object, key, at, access = `${object.code}[${key.code}]`) {
  return {
    read() {
      const own = access.startsWith("super")
        ? `${T}.hasAbove(this, ${key.code})`
        : fieldLabel(c, object, key, at);
      const label = join(object.label, key.label, own);
      return c.watch(c.computed(access, label), at);
    },
    write(value) {
      labelField(c, object, key, value.label, at);
      if (!value.primitive && (key.code === '"length"' || !/^"\D/.test(key.code))) {
        c.emit(
          `if (typeof ${value.code} !== "number") ${T}.converting(${object.code}, ${key.code}, ${value.code});`,
        );
      }
      c.emit(`${access} = ${value.code};`);
    },
  };
}

/** The class element that declares a private name. @param {Node} use */
function privateElement(use) {
  for (let node = use; ; node = node.parent) {
    const parts = node.type === "ClassBody" ? node.body : [];
    const found = parts.find((/** @type {Node} */ part) => nameOf(part) === nameOf(use));
    if (found !== undefined) {
      return found;
    }
  }
}

/** A private field's label is in another private field. @param {Context} c @param {Value} object @param {Node} node @returns {Place} */
function privatePlace(c, object, node) {
  const access = `${object.code}.${nameOf(node)}`;
  const isMethod = privateElement(node).kind === "method";
  return {
    read() {
      const own = isMethod ? PUBLIC : join(`${access}${SIGN}`, `${T}.isWhole(${object.code})`);
      return c.watch(c.fix(c.computed(access, join(object.label, own))), node);
    },
    write(value) {
      c.emit(isMethod ? "" : `${access}${SIGN} = ${join(object.label, value.label)};`);
      c.emit(`${access} = ${value.code};`);
    },
  };
}

/** @param {Context} c @param {Node} node a member @param {Value} object @param {Value | null} key null if it is not computed @returns {Place} */
function memberPlace(c, node, object, key) {
  if (node.property.type === "PrivateIdentifier") {
    return privatePlace(c, object, node);
  }
  const owner =
    node.object.type === "Super"
      ? "super"
      : /^[\w$\u01c2]/.test(object.code) && !/^\d/.test(object.code)
        ? object.code
        : `(${object.code})`;
  return key === null
    ? fieldPlace(
        c,
        object,
        literal(quote(node.property.name)),
        node,
        `${owner}.${node.property.name}`,
      )
    : fieldPlace(c, object, key, node, `${owner}[${key.code}]`);
}

/** After secret(x), the local x is secret too. @param {Context} c @param {Node} node */
function raise(c, node) {
  const shadow = node.binding && !node.variable ? c.tracked.labelOf(node.binding) : SECRET;
  c.emit(isConstant(shadow) ? "" : `${shadow} = true;`);
}

module.exports = {
  declare,
  fieldPlace,
  keyOf,
  memberPlace,
  primitiveOf,
  privateElement,
  raise,
  variablePlace,
};
