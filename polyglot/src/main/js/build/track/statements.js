// Compiles statements. A condition that only steers control gives its label to nothing.
"use strict";
const { SIGN } = require("../../runtime/bundle.js");
const { targetsOf } = require("../syntax.js");
const { loadAll } = require("../verbatim.js");
const assignments = require("./assignments.js");
const { T, isTemporary } = require("./context.js");
const { compile, compilers } = require("./expressions.js");
const functions = require("./functions.js");
const { PUBLIC, isConstant, join, literal } = require("./labels.js");
const objects = require("./objects.js");
const { shortcut, untracked } = require("./untracked.js");

const { assign, assignInPairs } = assignments;
for (const part of [assignments, functions, objects, require("./calls.js")]) {
  Object.assign(compilers, part.compilers);
}

/** @typedef {import("../syntax.js").Node} Node */
/** @typedef {import("./context.js").Context} Context */

/** The code of an expression whose label is not needed. @param {Context} c @param {Node} node */
const unlabelled = (c, node) => untracked(c, node) ?? compile(c, node).code;

/** What must run at the start of a block, before its functions are used. @param {Context} c @param {Node[]} nodes */
function hoisted(c, nodes) {
  const declared = nodes.filter((node) => node.type === "FunctionDeclaration");
  return [...new Set(declared.map(({ id }) => id.binding))]
    .map((binding) => {
      const shadow = c.tracked.labelOf(binding);
      const keyword = binding.kind === "function" ? "let" : "var";
      return `${isConstant(shadow) ? "" : `${keyword} ${shadow} = false;`}${T}.own(${binding.name});`;
    })
    .join("");
}

/** @param {Context} c @param {Node[]} nodes */
const block = (c, nodes) =>
  hoisted(c, nodes) + c.capture(() => nodes.forEach((node) => statement(c, node)));

/** @param {Context} c @param {Node} node */
const nested = (c, node) => `{${block(c, node.type === "BlockStatement" ? node.body : [node])}}`;

/** @param {Context} c @param {Node} node @param {string} [labels] those of a loop, which must stand right before it */
function statement(c, node, labels = "") {
  c.at(node);
  if (node.type === "LabeledStatement") {
    statement(c, node.body, `${labels}${node.label.name}: `);
  } else if (node.type in LOOPS) {
    c.emit("{");
    LOOPS[node.type](c, node, labels);
    c.emit("}");
  } else {
    c.emit(labels && `${labels}{`);
    STATEMENTS[node.type](c, node);
    c.emit(labels && "}");
  }
}

/** @param {Context} c @param {Node} node a loop @param {() => string} work */
function inLoop(c, node, work) {
  c.routine.loops.push({ node, before: "" });
  const text = work();
  c.emit(c.routine.loops.pop()?.before ?? "");
  return text;
}

/** @param {Context} c @param {Node} node a for or while loop @param {string} labels */
function loop(c, node, labels) {
  /** @type {string[]} */
  const own = [];
  if (node.init?.type === "VariableDeclaration") {
    statement(c, node.init);
    // Each turn has its own copy of a variable that a closure keeps, and so of its label.
    const bindings = node.init.declarations
      .flatMap((/** @type {Node} */ declarator) => targetsOf(declarator.id))
      .map((/** @type {Node} */ name) => name.binding);
    for (const binding of node.init.kind === "let" ? bindings : []) {
      const names = binding.captured ? [binding.name, c.tracked.labelOf(binding)] : [];
      own.push(
        ...names
          .filter((name) => !isConstant(name))
          .map((name) => `${name} = ${c.temporary(name)}`),
      );
    }
  } else if (node.init) {
    compile(c, node.init);
  }
  const text = inLoop(c, node, () => {
    const [test, update] = [node.test, node.update].map((part) => (part ? untracked(c, part) : ""));
    const check =
      test !== null ? "" : c.capture(() => c.emit(`if (!${compile(c, node.test).code}) break;`));
    const step = update !== null ? "" : c.capture(() => compile(c, node.update));
    const isDo = node.type === "DoWhileStatement";
    const body = nested(c, node.body);
    if (isDo && test !== null) {
      return `do ${body} while (${test});`;
    }
    const again = isDo || update === null ? c.fresh() : "";
    const start = [...own, ...(again ? [`${again} = false`] : [])];
    const head = `${start.length > 0 ? `let ${start}` : ""}; ${test !== null && update !== null ? test : ""}; ${again ? `${again} = true` : update}`;
    const late = test && update === null ? `if (!${test}) break;` : "";
    return `for (${head}) {${again && `if (${again}) {${isDo ? check : step}}`}${isDo ? "" : check}${late}${body}}`;
  });
  c.emit(labels + text);
}

/** @param {Context} c @param {Node} node @param {string} labels */
function eachLoop(c, node, labels) {
  const source = c.fix(compile(c, node.right));
  const isOf = node.type === "ForOfStatement";
  const walked = isOf
    ? c.temporary(`${T}.iterable(${source.code}, ${source.label}, ${c.site(node)})`)
    : source.code;
  const element = c.fresh();
  const label = join(source.label, `${T}.${isOf ? "taken" : "isWhole"}(${walked})`);
  const body = inLoop(c, node, () =>
    c.capture(() => {
      const value = c.watch({ code: element, label, primitive: !isOf }, node);
      const target = node.left.declarations?.[0].id ?? node.left;
      const { binding } = target;
      if (node.left.kind === "const" && binding && !binding.captured && !binding.named) {
        // A mark on a whole collection stays, so the label can wait until it is needed.
        c.tracked.folded.set(binding, label);
        c.emit(`const ${binding.name} = ${element};`);
      } else {
        assign(c, target, value, node.left.kind ?? null);
      }
      c.emit(nested(c, node.body));
    }),
  );
  c.emit(`${labels}for (const ${element} ${isOf ? "of" : "in"} ${walked}) {${body}}`);
}

/** @type {Record<string, (c: Context, node: Node, labels: string) => void>} */
const LOOPS = {
  DoWhileStatement: loop,
  ForInStatement: eachLoop,
  ForOfStatement: eachLoop,
  ForStatement: loop,
  WhileStatement: loop,
};

/** @param {Context} c @param {Node} declarator @param {string} keyword */
function declarator(c, { id, init, isImport, loads }, keyword) {
  if (isImport) {
    loadAll(loads).forEach((load) => c.emit(`${load};`));
  } else if (init === null && keyword === "var") {
    const shadow = c.tracked.labelOf(id.binding);
    c.emit(`var ${id.name}${isConstant(shadow) ? "" : `, ${shadow}`};`);
  } else if (init === null || !assignInPairs(c, id, init, keyword)) {
    const name = id.variable?.name ?? id.name;
    assign(c, id, init === null ? literal("undefined") : compile(c, init, name), keyword);
  }
}

/** @type {Record<string, (c: Context, node: Node) => void>} */
const STATEMENTS = {
  EmptyStatement() {},
  DebuggerStatement() {},
  BlockStatement: (c, node) => c.emit(nested(c, node)),
  BreakStatement: (c, node) => c.emit(`break ${node.label?.name ?? ""};`),
  ContinueStatement: (c, node) => c.emit(`continue ${node.label?.name ?? ""};`),
  FunctionDeclaration: (c, node) => c.emit(functions.functionText(c, node)),
  WithStatement: (c) =>
    c.emit('throw new TypeError("A with statement cannot run in the enclave.");'),

  ExpressionStatement(c, node) {
    if (!node.directive) {
      let label = PUBLIC;
      const tracked = c.capture(() => {
        const plain = untracked(c, node.expression);
        const value = plain === null ? compile(c, node.expression) : literal(plain);
        label = value.label;
        c.emit(isTemporary(value.code) ? "" : `${value.code};`);
      });
      c.emit(shortcut(c, node.expression, label, tracked));
    }
  },

  VariableDeclaration(c, node) {
    node.declarations.forEach((/** @type {Node} */ part) => declarator(c, part, node.kind));
  },

  ClassDeclaration(c, node) {
    const shadow = c.tracked.labelOf(node.id.binding);
    c.emit(isConstant(shadow) ? "" : `let ${shadow} = ${PUBLIC};`);
    c.emit(objects.classText(c, node));
  },

  ReturnStatement(c, node) {
    functions.leave(c, node.argument ? compile(c, node.argument) : literal("undefined"), node);
  },

  ThrowStatement(c, node) {
    const { code, label } = compile(c, node.argument);
    c.emit(`throw ${T}.thrown(${code}, ${label}, ${c.site(node)});`);
  },

  IfStatement(c, node) {
    const test = unlabelled(c, node.test);
    c.emit(
      `if (${test}) ${nested(c, node.consequent)}${node.alternate ? ` else ${nested(c, node.alternate)}` : ""}`,
    );
  },

  SwitchStatement(c, node) {
    const value = unlabelled(c, node.discriminant);
    const all = node.cases.flatMap((/** @type {Node} */ clause) => clause.consequent);
    const shadows = hoisted(c, all).replace(/\u01c2t\.own\([^)]*\);/g, "");
    const cases = node.cases.map((/** @type {Node} */ { test, consequent }) => {
      const code =
        test &&
        (untracked(c, test) ??
          `(() => {${c.capture(() => c.emit(`return ${compile(c, test).code};`))}})()`);
      const body = c.capture(() =>
        consequent.forEach((/** @type {Node} */ inner) => statement(c, inner)),
      );
      return `${test ? `case ${code}` : "default"}: ${body}`;
    });
    c.emit(`{${shadows}switch (${value}) {${cases.join("")}}}`);
  },

  TryStatement(c, { block: guarded, handler, finalizer }) {
    const proceed = `${SIGN}c.proceed();`;
    c.emit(`try ${nested(c, guarded)}`);
    if (handler) {
      const code = c.fresh();
      c.emit(` catch (${code}) {${proceed}`);
      const value = c.watch({ code, label: c.temporary(`${T}.caught(${code})`) }, handler);
      if (handler.param) {
        assign(c, handler.param, value, "let");
      }
      c.emit(`${nested(c, handler.body)}}`);
    }
    if (finalizer) {
      c.emit(` finally {${proceed}`);
      const saved = c.temporary(`${T}.suspend()`);
      c.emit(`${nested(c, finalizer)}${T}.resume(${saved});}`);
    }
  },
};

module.exports = { block, hoisted, statement };
