// Compiles expressions. Each emits the statements that compute it, and returns its value and label.
"use strict";
const { quote } = require("../lines.js");
const { nameOf } = require("../syntax.js");
const { T } = require("./context.js");
const { PUBLIC, SECRET, join, literal } = require("./labels.js");
const { keyOf, memberPlace, primitiveOf, variablePlace } = require("./places.js");

/** @typedef {import("../syntax.js").Node} Node */
/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./labels.js").Value} Value */
/** @typedef {Record<string, (c: Context, node: Node, name?: string) => Value>} Compilers */

/** The other kinds of expression, which are compiled in files that need this one. @type {Compilers} */
const compilers = {};

/** @param {Context} c @param {Node} node @param {string} [name] for a function that has none @returns {Value} */
function compile(c, node, name) {
  if (node.text !== undefined) {
    return c.computed(node.text, PUBLIC);
  }
  if (node.variable !== undefined || node.type === "Identifier") {
    return variablePlace(c, node).read();
  }
  return compilers[node.type](c, node, name);
}

/** @param {Context} c @param {Value} value @param {Node[]} later what is evaluated before it is used */
const keep = (c, value, later) =>
  later.some((node) => node && c.hasEffects(node)) ? c.fix(value) : value;

/** @param {Context} c @param {Node[]} nodes @param {Node[]} [later] */
const operands = (c, nodes, later = []) =>
  nodes.map((node, index) => keep(c, compile(c, node), [...nodes.slice(index + 1), ...later]));

/** @param {Context} c @returns {Value} */
const self = (c) => ({ code: "this", label: c.routine.self, fixed: true });

/** Where an optional chain ends early. @type {{exit: string, label: string}[]} */
const chains = [];

/** @param {Context} c @param {Node} node a call or a member @param {Value} value */
function shortCircuit(c, node, value) {
  if (node.optional) {
    const { exit, label } = chains[chains.length - 1];
    c.emit(
      `if (${value.code} === undefined || ${value.code} === null) {${label} = ${value.label}; break ${exit};}`,
    );
  }
}

/** Evaluates the object and the key of a member. @param {Context} c @param {Node} node @param {Node[]} [later] */
function memberParts(c, node, later = []) {
  const owner = node.object.type === "Super" ? self(c) : compile(c, node.object);
  const object = keep(c, owner, [node.computed && node.property, ...later]);
  shortCircuit(c, node, object);
  const key = node.computed
    ? keep(c, keyOf(c, object, compile(c, node.property), node), later)
    : null;
  return { object, key, place: memberPlace(c, node, object, key) };
}

/** @param {Context} c @param {Node} node @param {Node[]} [later] */
const placeOf = (c, node, later) =>
  node.type === "MemberExpression" && !node.variable
    ? memberParts(c, node, later).place
    : variablePlace(c, node);

/** @param {Context} c @param {string} operator @param {Value} left @param {Value} right @param {Node} at @returns {Value} */
function binary(c, operator, left, right, at) {
  const label = join(left.label, right.label);
  /** @param {string} helper */
  const through = (helper) => {
    const code = c.temporary(
      `${T}.${helper}(${left.code}, ${right.code}, ${label}, ${c.site(at)})`,
    );
    const result = c.temporary(`${T}.result`);
    return {
      code: operator === "!=" ? c.temporary(`!${code}`) : code,
      label: result,
      primitive: true,
    };
  };
  if (operator === "instanceof") {
    return through("instanceOf");
  }
  if (operator === "in") {
    const key = keyOf(c, right, left, at);
    return c.computed(
      `${key.code} in ${right.code}`,
      join(key.label, right.label, `${T}.isWhole(${right.code})`),
      true,
    );
  }
  const isExact = operator === "===" || operator === "!==" || label === SECRET;
  if (
    !isExact &&
    (operator === "==" || operator === "!=") &&
    !(left.primitive && right.primitive)
  ) {
    return through("looselyEqual");
  }
  const hint = operator === "+" ? "default" : "number";
  const [first, second] = [left, right].map((value) =>
    isExact ? value : primitiveOf(c, value, hint, at),
  );
  return c.computed(
    `${first.code} ${operator} ${second.code}`,
    join(first.label, second.label),
    true,
  );
}

/**
 * A value that one of several branches gives.
 * @param {Context} c @param {(give: (work: () => Value) => string, label: string) => string} layOut
 * @returns {Value}
 */
function branches(c, layOut) {
  const [code, label] = [c.fresh(), c.fresh()];
  /** @type {Value[]} */
  const given = [];
  const text = layOut(
    (work) =>
      c.capture(() => {
        const value = work();
        given.push(value);
        c.emit(`${code} = ${value.code}; ${label} = ${value.label};`);
      }),
    label,
  );
  c.emit(`let ${code}, ${label} = false;${text}`);
  const isSecret = given.length > 1 && given.every((value) => value.label === SECRET);
  return {
    code,
    label: isSecret ? SECRET : label,
    primitive: given.every((value) => value.primitive),
    fixed: true,
  };
}

/** @param {Value} value @param {string} label @returns {Value} */
const under = (value, label) => ({ ...value, label: join(label, value.label) });

/** @param {Context} c @param {string} operator @param {Value} first @param {() => Value} second */
function logical(c, operator, first, second) {
  const left = c.fix(first);
  const test = { "&&": left.code, "||": `!${left.code}`, "??": `(${left.code} ?? null) === null` }[
    operator
  ];
  return branches(
    c,
    (give) =>
      `if (${test}) {${give(() => under(second(), left.label))}} else {${give(() => left)}}`,
  );
}

/** @param {Context} c @param {() => Value} work */
function chain(c, work) {
  const exit = c.fresh();
  return branches(c, (give, label) => {
    chains.push({ exit, label });
    const text = give(work);
    chains.pop();
    return `${exit}: {${text}}`;
  });
}

/** @param {Context} c @param {Node} target @returns {Value} */
function remove(c, target) {
  if (target.type === "ChainExpression") {
    const value = chain(c, () => remove(c, target.expression));
    return c.computed(`${value.code} ?? true`, value.label, true);
  }
  if (target.type !== "MemberExpression" || target.variable) {
    return target.type === "Identifier" || target.variable
      ? literal("false")
      : (compile(c, target), literal("true"));
  }
  const { object, key } = memberParts(c, target);
  const name = key ?? literal(quote(String(nameOf(target))));
  const label = c.settle(join(object.label, name.label));
  c.emit(c.when(label, `${T}.store(${object.code}, null, ${c.site(target)});`));
  const value = c.computed(`delete ${object.code}[${name.code}]`, label, true);
  c.emit(`if (${value.code}) ${T}.forget(${object.code}, ${name.code});`);
  return value;
}

/** @type {Compilers} */
const OPERATORS = {
  Literal(c, node) {
    if (node.regex) {
      return c.computed(node.raw, PUBLIC);
    }
    return literal(typeof node.value === "string" ? quote(node.value) : node.raw);
  },

  ThisExpression: (c) => self(c),
  MetaProperty: (c) => c.computed("new.target", PUBLIC),
  MemberExpression: (c, node) => memberParts(c, node).place.read(),
  ChainExpression: (c, node) => chain(c, () => compile(c, node.expression)),

  TemplateLiteral(c, node) {
    /** @type {Value[]} */
    const parts = node.expressions.map((/** @type {Node} */ part, /** @type {number} */ index) =>
      keep(c, primitiveOf(c, compile(c, part), "string", part), node.expressions.slice(index + 1)),
    );
    const pieces = node.quasis.flatMap((/** @type {Node} */ quasi, /** @type {number} */ index) => [
      quote(quasi.value.cooked),
      ...(index < parts.length ? [parts[index].code] : []),
    ]);
    return c.computed(pieces.join(" + "), join(...parts.map(({ label }) => label)), true);
  },

  SequenceExpression: (c, node) =>
    node.expressions.map((/** @type {Node} */ part) => compile(c, part)).at(-1),

  UnaryExpression(c, { operator, argument }) {
    if (operator === "delete") {
      return remove(c, argument);
    }
    if (operator === "typeof" && argument.binding === null && argument.text === undefined) {
      return c.computed(
        `typeof ${argument.name}`,
        `${T}.has(globalThis, "${argument.name}")`,
        true,
      );
    }
    const given = compile(c, argument);
    const value = /^[-+~]$/.test(operator) ? primitiveOf(c, given, "number", argument) : given;
    return c.computed(
      `${operator} ${value.code}`,
      operator === "void" ? PUBLIC : value.label,
      true,
    );
  },

  BinaryExpression(c, node) {
    if (node.left.type === "PrivateIdentifier") {
      const object = compile(c, node.right);
      return c.computed(`#${node.left.name} in ${object.code}`, object.label, true);
    }
    const [left, right] = operands(c, [node.left, node.right]);
    return binary(c, node.operator, left, right, node);
  },

  LogicalExpression: (c, node) =>
    logical(c, node.operator, compile(c, node.left), () => compile(c, node.right)),

  ConditionalExpression(c, node) {
    const test = c.fix(compile(c, node.test));
    return branches(c, (give) => {
      const [yes, no] = [node.consequent, node.alternate].map((branch) =>
        give(() => under(compile(c, branch), test.label)),
      );
      return `if (${test.code}) {${yes}} else {${no}}`;
    });
  },

  UpdateExpression(c, node) {
    const place = placeOf(c, node.argument);
    const old = primitiveOf(c, place.read(), "number", node);
    const after = c.temporary(old.code, "let");
    const before = c.temporary(`${after}${node.operator}`);
    const label = node.parent.type === "ExpressionStatement" ? old.label : c.settle(old.label);
    place.write({ code: after, label, primitive: true });
    return { code: node.prefix ? after : before, label, primitive: true };
  },

  YieldExpression(c, node) {
    const value = node.argument ? compile(c, node.argument) : literal("undefined");
    if (node.delegate) {
      const steps = c.temporary(`${T}.delegate(${value.code}, ${value.label}, ${c.site(node)})`);
      return c.computed(`yield* ${steps}`, `${steps}.label`);
    }
    c.emit(`${T}.leave(-1, ${value.label}, ${value.code}, ${c.site(node)});`);
    return c.fix(c.computed(`yield ${value.code}`, join(`${T}.sent`, `${T}.isLibrarySecret()`)));
  },
};
Object.assign(compilers, OPERATORS);

module.exports = {
  binary,
  branches,
  compile,
  compilers,
  keep,
  logical,
  memberParts,
  operands,
  placeOf,
  self,
  shortCircuit,
  under,
};
