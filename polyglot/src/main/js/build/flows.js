// Describes where values may go within a unit, for the planner's static pass. It only chooses
// sides: what it misses, the tracker stops.
"use strict";
const { MUTATORS, changedBy, changesParameter } = require("./changes.js");
const { childrenOf, fieldMarkedBy, isFunction, lineOf, nameOf } = require("./syntax.js");

/** @typedef {import("./syntax.js").Node} Node */
/** @typedef {{params: string[], result: string}} Signature */

class Flows {
  /** @type {object[]} */
  functions = [];
  /** @type {{to: string, from: string[], line: number}[]} */
  flows = [];
  /** @type {object[]} */
  calls = [];
  /** @type {string[]} */
  feeds = [];
  /** @type {Map<object, string>} */
  #names = new Map();
  #result = "nothing";

  /** @param {import("./units.js").Unit} unit */
  constructor(unit) {
    this.unit = unit;
    this.changed = changedBy(unit);
    unit.nodes.forEach((node) => this.#visit(node));
  }

  /** @param {object} key a binding or a node */
  #name(key) {
    if (!this.#names.has(key)) {
      this.#names.set(key, `n${this.#names.size}`);
    }
    return String(this.#names.get(key));
  }

  /** @param {string} to @param {string[]} from @param {Node} at */
  #flow(to, from, at) {
    if (from.length > 0) {
      this.flows.push({ to, from: [...new Set(from)], line: lineOf(at) });
    }
  }

  /** The node that stands for a variable or a field of `this`. @param {Node} node @returns {string | undefined} */
  #place(node) {
    if (node.variable) {
      return `v${node.variable.id}`;
    }
    if (node.type === "MemberExpression") {
      return node.object.type === "ThisExpression" ? `this.${nameOf(node) ?? ""}` : undefined;
    }
    return node.binding ? this.#name(node.binding) : undefined;
  }

  /** @param {Node} target a pattern, a variable or a member @param {string[]} from */
  #assign(target, from) {
    const place = target && this.#place(target);
    if (place) {
      this.#flow(place, from, target);
    } else if (target?.type === "MemberExpression") {
      this.#assign(target.object, [
        ...from,
        ...(target.computed ? this.#visit(target.property) : []),
      ]);
    } else if (target?.type === "AssignmentPattern") {
      this.#assign(target.left, [...from, ...this.#visit(target.right)]);
    } else if (target?.type === "Property") {
      this.#assign(target.value, [...from, ...(target.computed ? this.#visit(target.key) : [])]);
    } else if (/Pattern$|^RestElement$/.test(target?.type)) {
      childrenOf(target).forEach((part) => this.#assign(part, from));
    } else if (target) {
      this.#visit(target);
    }
  }

  /** @param {Node} node @returns {string[]} the nodes that its value may come from */
  #visit(node) {
    const place = this.#place(node);
    if (place !== undefined || node.text !== undefined || node.isImport) {
      return place === undefined ? [] : [place];
    }
    if (isFunction(node)) {
      return this.#function(node);
    }
    switch (node.type) {
      case "VariableDeclarator":
      case "AssignmentExpression": {
        const value = node.init ?? node.right;
        const from = value ? this.#visit(value) : [];
        // What a top-level function returns reaches only those who call it.
        const isDefinition = node.id?.variable && this.unit.kind !== "statement";
        const isMethod = this.#roleOf(value) === "method";
        this.#assign(node.id ?? node.left, isDefinition || isMethod ? [] : from);
        return from;
      }
      case "ForInStatement":
      case "ForOfStatement":
        this.#assign(node.left.declarations?.[0].id ?? node.left, this.#visit(node.right));
        this.#visit(node.body);
        return [];
      case "ReturnStatement":
      case "YieldExpression":
        this.#flow(this.#result, node.argument ? this.#visit(node.argument) : [], node);
        return [];
      case "PropertyDefinition":
        this.#flow(`this.${nameOf(node) ?? ""}`, node.value ? this.#visit(node.value) : [], node);
        return [];
      case "CallExpression":
      case "NewExpression":
        return node.api ? this.#api(node) : this.#call(node, node.callee, node.arguments);
      case "TaggedTemplateExpression":
        return this.#call(node, node.tag, [node.quasi.quasis[0], ...node.quasi.expressions]);
      default: {
        const from = childrenOf(node).flatMap((child) => this.#visit(child));
        // A test such as `if (key > 3)` touches the secret too.
        if (node.type.endsWith("Statement") && node.type !== "BlockStatement") {
          this.#flow("nothing", from, node);
        }
        return /Statement$|Declaration$|^CatchClause$|^SwitchCase$/.test(node.type) ? [] : from;
      }
    }
  }

  /** @param {Node} call */
  #api(call) {
    const [argument] = call.arguments;
    const from = this.#visit(argument);
    if (call.api === "secret") {
      this.feeds.push(...from);
      this.#assign(fieldMarkedBy(call), ["secret"]);
      this.#flow(
        argument.type === "Identifier" ? (from[0] ?? "nothing") : "nothing",
        ["secret"],
        call,
      );
      return ["secret"];
    }
    return call.api === "trusted" ? from : [];
  }

  /** @param {Node} code @returns {Signature} */
  #signature(code) {
    const params = code.params.map((/** @type {Node} */ param) =>
      this.#name(param.binding ?? param),
    );
    return { params, result: this.#name(code) };
  }

  /** @param {Node} code */
  #roleOf(code) {
    const { definition, kind } = this.unit;
    if (code === definition) {
      return kind === "class" ? "constructor" : "self";
    }
    const holder = code?.parent;
    if (!isFunction(code) || definition === null || kind !== "class") {
      return "nested";
    }
    if (holder.parent?.parent === definition) {
      return holder.kind === "constructor" ? "constructor" : "method";
    }
    let statement = holder;
    while (statement.parent && !this.unit.nodes.includes(statement) && !isFunction(statement)) {
      statement = statement.parent;
    }
    return this.unit.nodes.indexOf(statement) > 0 ? "method" : "nested";
  }

  /** @param {Node} code */
  #function(code) {
    const { params, result } = this.#signature(code);
    const role = this.#roleOf(code);
    const holder = code.parent ?? {};
    const name = nameOf(holder.left ?? holder) ?? code.id?.name ?? holder.id?.name ?? "";
    const changes = code.params.flatMap((/** @type {Node} */ param, /** @type {number} */ index) =>
      changesParameter(this.changed, param) ? [index] : [],
    );
    this.functions.push({
      name: role === "self" ? this.unit.defines[0].name : name,
      line: lineOf(code),
      endLine: code.loc.end.line,
      role,
      params,
      rest: code.params.at(-1)?.type === "RestElement",
      result,
      changes,
    });
    code.params.forEach((/** @type {Node} */ param, /** @type {number} */ index) => {
      if (param.type !== "Identifier") {
        this.#assign(param, [params[index]]);
      }
    });
    const outer = this.#result;
    this.#result = result;
    this.#flow(result, this.#visit(code.body), code);
    this.#result = outer;
    if (holder.kind === "get") {
      this.#flow(`this.${name}`, [result], code);
    }
    if (role === "nested" && code.id) {
      this.#assign(code.id, [result]);
    }
    return role === "nested" ? [result] : [];
  }

  /** The nested function that an expression is, or names. @param {Node} node */
  #nested(node) {
    const declarer = node.variable ? undefined : node.binding?.declarations[0]?.parent;
    const isNamed = isFunction(declarer) && declarer.id?.binding === node.binding;
    const code = isNamed ? declarer : (declarer?.init ?? node);
    return isFunction(code) ? this.#signature(code) : undefined;
  }

  /** @param {Node} node @param {Node} callee @param {Node[]} given */
  #call(node, callee, given) {
    const isMethod = callee.type === "MemberExpression" && !callee.variable;
    const method = isMethod ? (nameOf(callee) ?? "") : "";
    const receiver = callee.variable
      ? []
      : this.#visit(
          isMethod && method && callee.object.type !== "ThisExpression" ? callee.object : callee,
        );
    const operands = given.map((argument) => this.#visit(argument));
    const spread = given.findIndex((argument) => argument.type === "SpreadElement");
    const count = spread < 0 ? given.length : spread;
    const all = operands.flat();
    this.#nested(callee)?.params.forEach((param, index) => {
      this.#flow(param, spread < 0 ? (operands[index] ?? []) : all, node);
    });
    given.forEach((argument, index) => {
      const others = [...receiver, ...operands.filter((_, other) => other !== index).flat()];
      this.#nested(argument)?.params.forEach((param) => this.#flow(param, others, node));
    });
    if (MUTATORS.test(method) && !callee.object.variable?.units[0]?.replicable) {
      const isAssign = method === "assign" && given.length > 0;
      this.#flowInto(isAssign ? given[0] : callee.object, all);
    }
    const base = callee.type === "Super" ? this.unit.definition?.superClass : callee;
    const isForwarded = method === "call" || method === "apply";
    const variable = (isForwarded ? callee.object : base)?.variable;
    const result = this.#name(node);
    this.calls.push({
      result,
      callee: variable?.id ?? -1,
      method,
      receiver,
      args: isForwarded ? [] : operands.slice(0, count),
      keywords: operands.slice(isForwarded ? 0 : count),
      line: lineOf(node),
    });
    return [result];
  }

  /** Like an assignment, but its operands have been visited. @param {Node} object @param {string[]} from */
  #flowInto(object, from) {
    const place = this.#place(object);
    const inner = object.object ?? object.callee;
    if (place !== undefined) {
      this.#flow(place, from, object);
    } else if (inner !== undefined) {
      this.#flowInto(inner, from);
    }
  }
}

module.exports = { Flows };
