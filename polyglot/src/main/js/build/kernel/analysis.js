// Decides whether a function is a kernel, which can run without labels. It has no exit, and all that
// it leaves behind is secret or declassified, so the one question is which lists it may change.
"use strict";
const { fieldMarkedBy, isFunction, isGlobal } = require("../syntax.js");
const { isSimple } = require("../scopes.js");
const { GIVEN, HELD, Lists, TEXT } = require("./lists.js");
const { isSurelySecret, resultOf } = require("./results.js");
const forms = require("./forms.js");

/** @typedef {import("../syntax.js").Node} Node */
/** @typedef {import("../program.js").Variable} Variable */
/** @typedef {import("./lists.js").Origins} Origins */

class NoKernel extends Error {}

/** @param {unknown} condition @returns {asserts condition} */
function need(condition) {
  if (!condition) {
    throw new NoKernel();
  }
}

class Kernel {
  lists = new Lists();
  /** It and its callees. @type {Map<Node, import("../units.js").Unit>} */
  functions = new Map();
  /** The module variables that they use. @type {Set<Variable>} */
  variables = new Set();
  /** The variables that name its callees. @type {Set<Variable>} */
  callees = new Set();
  /** Parameters that must be numbers, as `new Array(list)` would hold the list. @type {Set<string>} */
  sizes = new Set();
  /** Subscripts that may be strings. @type {Set<Node>} */
  looseKeys = new Set();
  /** The deepest nesting of loops. */
  depth = 0;
  /** The secret variables whose old values are gone by this point. @type {Set<Variable>} */
  #replaced = new Set();
  #hasText = false;
  /** Where no secret is in sight, exceptions should keep their messages. */
  #seesSecrets = false;
  #loops = 0;
  /** @type {Node[]} */
  #stack = [];
  /** The functions that this round has visited, with the loops around the call. @type {Map<Node, number>} */
  #visited = new Map();

  /** @param {import("../track/unit.js").Tracked} tracked @param {import("../units.js").Unit} unit */
  constructor(tracked, unit) {
    this.tracked = tracked;
    this.side = tracked.side;
    this.unit = unit;
    this.code = unit.definition;
    do {
      this.lists.changed = false;
      this.#visited.clear();
      this.#replaced.clear();
      this.#enter(unit, () => [GIVEN]);
    } while (this.lists.changed);
    this.result = resultOf(this.side, this.code);
    need(this.depth >= 2 && this.result !== null && !(this.#hasText && this.looseKeys.size > 0));
    need(this.#seesSecrets);
    if (this.result === "secret") {
      this.lists.keep(this.lists.at(this.code.body));
    }
  }

  /** @param {import("../units.js").Unit} unit @param {(index: number) => Origins} argument */
  #enter(unit, argument) {
    const code = unit.definition;
    const { mode, units } = this.side.plan;
    need(isFunction(code) && !code.async && !code.generator && code.params.every(isSimple));
    need(!this.#stack.includes(code) && unit.file.strict === this.unit.file.strict);
    // A trace must see what the other units are given.
    need(mode !== "trace" || units[unit.id].side === "trusted");
    this.functions.set(code, unit);
    code.params.forEach((/** @type {Node} */ { binding }, /** @type {number} */ index) =>
      this.lists.add(binding, argument(index)),
    );
    if ((this.#visited.get(code) ?? -1) < Math.min(this.#loops, 2)) {
      this.#visited.set(code, this.#loops);
      this.#stack.push(code);
      if (code.expression) {
        this.#return(code.body);
      } else {
        this.#statement(code.body);
      }
      this.#stack.pop();
    }
    return this.lists.at(code.body);
  }

  /** @param {Node} node */
  #return(node) {
    if (node.api === "declassify" && this.#stack.length === 1) {
      need(node.arguments.length === 1);
      this.#seesSecrets = true;
      const [value] = node.arguments;
      (forms.fieldsOf(value) ?? [value]).forEach((part) => this.#value(part));
    } else {
      this.lists.add(this.#stack.at(-1).body, this.#value(node));
    }
  }

  /** @param {Node} node */
  #statement(node) {
    const isLoop = /^(For|ForOf|While|DoWhile)Statement$/.test(node.type);
    this.depth = Math.max(this.depth, (this.#loops += Number(isLoop)));
    if (node.type === "VariableDeclaration") {
      for (const { id, init, isImport } of node.declarations) {
        need(isSimple(id) && !isImport && /^(const|let|var)$/.test(node.kind));
        this.#assign(id, init ? this.#value(init) : []);
      }
    } else if (node.type === "ForOfStatement") {
      const target = node.left.declarations?.[0].id ?? node.left;
      need(!node.await && isSimple(target) && !target.variable);
      this.#assign(target, this.lists.elementsOf(this.#value(node.right)));
      this.#statement(node.body);
    } else if (node.type === "ReturnStatement") {
      [node.argument].filter(Boolean).forEach((value) => this.#return(value));
    } else if (node.type === "ExpressionStatement") {
      need(!node.directive);
      const pairs = forms.pairsOf(node.expression);
      pairs?.forEach(([target, value]) => this.#assign(target, this.#value(value)));
      (pairs ? [] : [node.expression]).forEach((value) => this.#value(value));
      const { operator, left } = node.expression;
      if (this.#stack.length === 1 && this.code.body.body.includes(node) && operator === "=") {
        this.#replaced.add(left.variable);
      }
    } else {
      need(isLoop || /^(Block|If|Break|Continue|Labeled|Empty)Statement$/.test(node.type));
      const { init, test, update, body, consequent, alternate } = node;
      for (const part of [init, test, update, body, consequent, alternate].flat().filter(Boolean)) {
        if (/(Statement|Declaration)$/.test(part.type)) {
          this.#statement(part);
        } else {
          this.#value(part);
        }
      }
    }
    this.#loops -= Number(isLoop);
  }

  /** @param {Node} node @returns {Variable} one whose use runs no code and asks the host nothing */
  #variable({ variable, loads }) {
    const [unit] = variable.units;
    need(!loads?.length && unit !== undefined && unit.kind !== "link");
    need(this.side.access(variable) === "here" && this.side.declares(variable));
    this.#seesSecrets ||= this.side.isSecret(variable);
    return variable;
  }

  /** @param {Node} node */
  #local({ type, binding }) {
    need(type === "Identifier" && isFunction(binding?.owner) && binding.kind !== "arguments");
    return binding;
  }

  /** @param {Node} target @param {Origins} origins */
  #assign(target, origins) {
    need(target.text === undefined);
    if (target.variable) {
      need(
        this.side.isSecret(this.#variable(target)) && target.binding === target.variable.binding,
      );
      this.lists.add(target.variable, origins);
      this.lists.keep(origins);
    } else if (target.type === "MemberExpression") {
      need(target.computed);
      this.#value(target);
      this.#change(target.object, origins);
    } else {
      this.lists.add(this.#local(target), origins);
    }
  }

  /** @param {Node} list already visited @param {Origins} stored */
  #change(list, stored) {
    // The caller's list would need a mark only if a secret went in, which takes labels to know.
    need(!this.lists.at(list).includes(GIVEN) || isSurelySecret(this.side, list));
    this.lists.store(this.lists.at(list), stored);
  }

  /** @param {Node} node @returns {Origins} */
  #value(node) {
    need(node.text === undefined && !node.optional);
    this.lists.add(node, node.variable ? this.#read(node) : this.#evaluate(node));
    return this.lists.at(node);
  }

  /** @param {Node} node @returns {Origins} */
  #read(node) {
    const variable = this.#variable(node);
    if (this.#replaced.has(variable)) {
      return this.lists.at(variable);
    }
    this.variables.add(variable);
    return this.side.isSecret(variable) ? [HELD, ...this.lists.at(variable)] : [GIVEN];
  }

  /** @param {Node[]} nodes */
  #values(nodes) {
    return nodes.flatMap((node) => {
      need(node !== null);
      return this.#value(node);
    });
  }

  /** @param {Node} node @returns {Origins} */
  #evaluate(node) {
    const { operator, left, right } = node;
    switch (node.type) {
      case "Literal":
        need(!node.regex);
        this.#hasText ||= typeof node.value === "string";
        return typeof node.value === "string" ? [TEXT] : [];
      case "Identifier":
        return forms.isConstant(node) ? [] : this.lists.at(this.#local(node));
      case "MemberExpression":
        return this.#member(node);
      case "ArrayExpression":
        return this.lists.make(node, this.#values(node.elements));
      case "SpreadElement":
        need(node.parent.type === "ArrayExpression");
        return this.lists.elementsOf(this.#value(node.argument));
      case "UnaryExpression":
        need(/^[-+~!]$/.test(operator));
        this.#value(node.argument);
        return [];
      case "UpdateExpression":
        this.#value(node.argument);
        this.#assign(node.argument, []);
        return [];
      case "BinaryExpression":
        need(operator !== "in" && operator !== "instanceof");
        return this.#values([left, right]).length > 0 && operator === "+" ? [TEXT] : [];
      case "LogicalExpression":
        return this.#values([left, right]);
      case "ConditionalExpression":
        this.#value(node.test);
        return this.#values([node.consequent, node.alternate]);
      case "SequenceExpression":
        return this.#values(node.expressions);
      case "AssignmentExpression": {
        need(!/^(&&|\|\||\?\?)=$/.test(operator));
        const operands = this.#values(operator === "=" ? [right] : [left, right]);
        const joined = operator === "+=" && operands.length > 0 ? [TEXT] : [];
        this.#assign(left, operator === "=" ? operands : joined);
        return operator === "=" ? operands : joined;
      }
      case "NewExpression":
        return this.#construct(node);
      default:
        need(node.type === "CallExpression");
        return this.#call(node);
    }
  }

  /** @param {Node} node @returns {Origins} */
  #member(node) {
    if (forms.isMathConstant(node)) {
      return [];
    }
    const list = this.#value(node.object);
    if (!node.computed) {
      need(node.property.type === "Identifier" && node.property.name === "length");
      return [];
    }
    if (this.#value(node.property).length > 0) {
      this.looseKeys.add(node.property);
    }
    return this.lists.elementsOf(list);
  }

  /** @param {Node} node @returns {Origins} */
  #construct(node) {
    need(forms.isListClass(node.callee));
    const given = this.#values(node.arguments);
    if (!isGlobal(node.callee, "Array") || forms.isFilledAtOnce(node)) {
      return this.lists.make(node, []);
    }
    const binding = node.arguments.length === 1 ? node.arguments[0].binding : null;
    const isSize = binding?.kind === "param" && binding.owner === this.code && !binding.reassigned;
    if (isSize) {
      this.sizes.add(binding.name);
    }
    return this.lists.make(node, isSize ? [] : given);
  }

  /** @param {Node} node @returns {Origins} */
  #call(node) {
    const { callee, arguments: args } = node;
    if (node.api) {
      need(node.api === "secret" && args.length === 1 && !fieldMarkedBy(node));
      this.#seesSecrets = true;
      this.lists.keep(this.#value(args[0]));
      return this.lists.at(args[0]);
    }
    need(callee.text === undefined && !callee.optional);
    if (callee.variable) {
      const variable = this.#variable(callee);
      need(this.tracked.isTrackedFunction(variable.binding));
      this.callees.add(variable);
      this.#values(args);
      return this.#enter(variable.units[0], (index) => this.lists.at(args[index]));
    }
    if (isGlobal(callee, "Array")) {
      return this.#construct(node);
    }
    const table = forms.tableOf(node);
    if (table !== null) {
      this.#value(table.length);
      return this.lists.make(node, this.#value(table.element));
    }
    const given = this.#values(args);
    if (forms.isMathFunction(callee)) {
      return [];
    }
    const method = forms.methodOf(node);
    need(method !== null);
    const list = this.#value(callee.object);
    if (method === "slice") {
      const text = list.some((origin) => typeof origin === "string") ? [TEXT] : [];
      return [...this.lists.make(node, this.lists.elementsOf(list)), ...text];
    }
    this.#change(callee.object, given);
    return { fill: list, pop: this.lists.elementsOf(list), push: [] }[method];
  }
}

/** @param {import("../track/unit.js").Tracked} tracked @param {import("../units.js").Unit} unit */
function kernelOf(tracked, unit) {
  const isCandidate =
    unit.kind === "function" &&
    unit.defines.length > 0 &&
    !unit.defines[0].binding.reassigned &&
    tracked.side.declares(unit.defines[0]);
  try {
    return isCandidate ? new Kernel(tracked, unit) : null;
  } catch (error) {
    if (error instanceof NoKernel) {
      return null;
    }
    throw error;
  }
}

module.exports = { Kernel, kernelOf };
