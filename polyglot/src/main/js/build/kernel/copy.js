// Prints a kernel without labels. The marks that others can see later are set where they arise, so
// an exception at any point leaves none missing: on a new list that may outlast the call, on an
// older list that is changed, and on what is made secret.
"use strict";
const { SIGN, siteOf } = require("../../runtime/bundle.js");
const { quote } = require("../lines.js");
const { lineOf, nameOf } = require("../syntax.js");
const { T } = require("../track/context.js");
const forms = require("./forms.js");
const { GIVEN, isOld } = require("./lists.js");

/** @typedef {import("../syntax.js").Node} Node */

const K = `${T}.kernels`;
/** The copy is not on its source's lines, so it keeps its place in a local. */
const SITE = `${SIGN}site`;
const VALUE = `${SIGN}value`;

class Copy {
  /** Every name is new, so that none hides a variable of the kernel's module. @type {Map<unknown, string>} */
  #names = new Map();
  /** @type {string[]} */
  #locals = [];
  /** The names that it keeps, which the kernel's module may hide. @type {Set<string>} */
  #builtins = new Set();
  /** The function that is being printed. @type {Node} */
  #code = null;

  /** @param {import("./analysis.js").Kernel} kernel */
  constructor(kernel) {
    this.kernel = kernel;
    this.lists = kernel.lists;
    this.lasting = kernel.lists.lasting();
  }

  /** The declarations for the module, and what the labelled function starts with. @param {string} mask */
  print(mask) {
    const { code, functions, variables, callees, looseKeys, sizes, result, unit } = this.kernel;
    const [guard, self] = [this.#name(this), this.#variable(unit.defines[0])];
    const [data, called] = [variables, callees].map((all) =>
      [...all].map((variable) => this.#variable(variable)),
    );
    const copies = [...functions.keys()].map((one) => this.#function(one)).join("");
    const builtins = `builtins: {${[...this.#builtins]}}`;
    const read = `() => ({self: ${self}, data: [${data}], callees: [${called}], ${builtins}})`;
    const args = code.params.map((/** @type {Node} */ param) => param.name);
    const tests = [...sizes].map((name) => ` && typeof ${name} === "number"`).join("");
    const label = result === "secret";
    return {
      start: `${copies}const ${guard} = new ${K}.Guard(${read}, ${looseKeys.size === 0});`,
      entry:
        `if (${guard}.admits([${args}])${tests}) {` +
        `const ${VALUE} = ${guard}.run(${this.#name(code)}, [${args}]);` +
        `${T}.leave(${mask}, ${label}, ${VALUE}, ${T}.site); return ${VALUE};}`,
    };
  }

  /** @param {unknown} key */
  #name(key) {
    const name = this.#names.get(key) ?? `${SIGN}k${this.kernel.tracked.count++}`;
    this.#names.set(key, name);
    return name;
  }

  /** @param {import("../program.js").Variable} variable */
  #variable({ file, binding, id }) {
    return file === this.kernel.unit.file ? binding.name : `${SIGN}v.v${id}`;
  }

  /** @param {Node} identifier */
  #builtin({ name }) {
    this.#builtins.add(name);
    return name;
  }

  /** @param {number} line */
  #site(line) {
    return siteOf(Number(this.kernel.functions.get(this.#code)?.file.id), line);
  }

  /** @param {Node} code */
  #function(code) {
    this.#code = code;
    this.#locals = [VALUE, `${SITE} = ${this.#site(lineOf(code))}`];
    const body = code.expression ? this.#return(code.body, code.body) : this.#statement(code.body);
    const end = code === this.kernel.code ? `${T}.site = ${this.#site(code.loc.end.line)};` : "";
    return (
      `function ${this.#name(code)}(${this.#all(code.params)}) {let ${this.#locals};` +
      `try {${body}${end}} catch (${VALUE}) {throw ${K}.withhold(${VALUE}, ${SITE});}}`
    );
  }

  /** @param {Node} value or null @param {Node} at */
  #return(value, at) {
    const text = value === null ? "void 0" : this.#placed(value);
    return this.#code === this.kernel.code
      ? `{${VALUE} = ${text}; ${T}.site = ${this.#site(lineOf(at))}; return ${VALUE};}`
      : `return ${text};`;
  }

  /** @param {Node} node or null */
  #placed(node) {
    return node ? `(${SITE} = ${this.#site(lineOf(node))}, ${this.#value(node)})` : "";
  }

  /** @param {Node} node a declaration or an expression, or null */
  #head(node) {
    if (node?.type !== "VariableDeclaration") {
      return this.#placed(node);
    }
    const parts = node.declarations.map(
      (/** @type {Node} */ { id, init }) =>
        `${this.#value(id)}${init ? ` = ${this.#placed(init)}` : ""}`,
    );
    return `${node.kind} ${parts}`;
  }

  /** @param {Node} node @returns {string} */
  #statement(node) {
    const body = () => this.#statement(node.body);
    switch (node.type) {
      case "BlockStatement":
        return `{${node.body.map((/** @type {Node} */ part) => this.#statement(part)).join("")}}`;
      case "VariableDeclaration":
        return `${this.#head(node)};`;
      case "ExpressionStatement":
        return `${this.#placed(node.expression)};`;
      case "ReturnStatement":
        return this.#return(node.argument, node);
      case "IfStatement": {
        const otherwise = node.alternate ? ` else {${this.#statement(node.alternate)}}` : "";
        return `if (${this.#placed(node.test)}) {${this.#statement(node.consequent)}}${otherwise}`;
      }
      case "ForStatement":
      case "WhileStatement":
        return `for (${[node.init, node.test, node.update].map((part) => this.#head(part)).join(";")}) ${body()}`;
      case "DoWhileStatement":
        return `do ${body()} while (${this.#placed(node.test)});`;
      case "ForOfStatement": {
        const target = node.left.kind ? this.#head(node.left) : this.#value(node.left);
        return `for (${target} of ${this.#placed(node.right)}) ${body()}`;
      }
      case "LabeledStatement":
        return `${node.label.name}: ${body()}`;
      case "BreakStatement":
        return `break ${node.label?.name ?? ""};`;
      case "ContinueStatement":
        return `continue ${node.label?.name ?? ""};`;
      default:
        return ";";
    }
  }

  /** @param {Node[]} nodes */
  #all(nodes) {
    return nodes.map((node) => this.#value(node)).join();
  }

  /** @param {Node} node @returns {string} */
  #value(node) {
    const text = node.variable ? this.#variable(node.variable) : this.#expression(node);
    return this.lasting.has(node) ? `${K}.marked(${text})` : text;
  }

  /** A list that is about to be changed. @param {Node} node */
  #changed(node) {
    if (!this.lists.at(node).some(isOld)) {
      return this.#value(node);
    }
    const last = this.#name({});
    this.#locals.push(last);
    return `((${VALUE} = ${this.#value(node)}) === ${last} ? ${VALUE} : ${last} = ${K}.marked(${VALUE}))`;
  }

  /** @param {Node} node @param {string} list */
  #member(node, list) {
    const { property } = node;
    if (!node.computed || forms.isMathConstant(node)) {
      return `(${list}).${nameOf(node)}`;
    }
    const key = this.#value(property);
    if (!this.kernel.looseKeys.has(property)) {
      return `(${list})[${key}]`;
    }
    const [first, again] =
      property.type === "Identifier" ? [key, key] : [`(${VALUE} = ${key})`, VALUE];
    return `(${list})[typeof ${first} === "number" ? ${again} : ${K}.index(${again})]`;
  }

  /** @param {Node} node */
  #target(node) {
    return node.type === "MemberExpression" && !node.variable
      ? this.#member(node, this.#changed(node.object))
      : this.#value(node);
  }

  /** The value of an assignment. @param {Node} target @param {Node} value */
  #assigned(target, value) {
    const origins = target.variable ? this.lists.at(value) : [];
    // A new list has its mark already, which says nothing of the caller's lists in it.
    if (this.lists.reach(origins.filter((origin) => !isOld(origin))).includes(GIVEN)) {
      return `${T}.secret(${this.#value(value)})`;
    }
    return origins.some(isOld) ? `${K}.held(${this.#value(value)})` : this.#value(value);
  }

  /** @param {Node} node */
  #assignment(node) {
    const { left, operator, right } = node;
    const pairs = forms.pairsOf(node);
    if (pairs !== null) {
      const values = pairs.map(([target, value]) => this.#assigned(target, value));
      return `([${pairs.map(([target]) => this.#target(target))}] = [${values}])`;
    }
    const value = operator === "=" ? this.#assigned(left, right) : this.#value(right);
    return `(${this.#target(left)} ${operator} ${value})`;
  }

  /** @param {Node} node @returns {string} */
  #expression(node) {
    const { operator } = node;
    switch (node.type) {
      case "Literal":
        return typeof node.value === "string" ? quote(node.value) : node.raw;
      case "Identifier":
        return node.binding === null ? this.#builtin(node) : this.#name(node.binding);
      case "MemberExpression":
        return this.#member(node, this.#value(node.object));
      case "ArrayExpression":
        return `[${this.#all(node.elements)}]`;
      case "ObjectExpression":
        return `({${node.properties.map((/** @type {Node} */ part) => `${quote(String(nameOf(part)))}: ${this.#value(part.value)}`)}})`;
      case "ArrowFunctionExpression":
        return `(${this.#all(node.params)}) => {let ${VALUE}; return ${this.#value(node.body)};}`;
      case "SpreadElement":
        return `...${this.#value(node.argument)}`;
      case "UnaryExpression":
        return `(${operator} ${this.#value(node.argument)})`;
      case "UpdateExpression": {
        const target = this.#target(node.argument);
        return node.prefix ? `(${operator}${target})` : `(${target}${operator})`;
      }
      case "BinaryExpression":
      case "LogicalExpression":
        return `(${this.#value(node.left)} ${operator} ${this.#value(node.right)})`;
      case "ConditionalExpression":
        return `(${this.#value(node.test)} ? ${this.#value(node.consequent)} : ${this.#value(node.alternate)})`;
      case "SequenceExpression":
        return `(${this.#all(node.expressions)})`;
      case "AssignmentExpression":
        return this.#assignment(node);
      case "NewExpression":
        return `new ${this.#builtin(node.callee)}(${this.#all(node.arguments)})`;
      default:
        return this.#call(node);
    }
  }

  /** @param {Node} node */
  #call(node) {
    const { api, callee } = node;
    const args = this.#all(node.arguments);
    if (api) {
      const isNew = api === "secret" && !this.lists.reach(this.lists.at(node)).some(isOld);
      return isNew ? args : `${T}.${api}(${args})`;
    }
    if (callee.variable) {
      return `${this.#name(callee.variable.units[0].definition)}(${args})`;
    }
    if (callee.type === "Identifier") {
      return `${this.#builtin(callee)}(${args})`;
    }
    const changes = (forms.methodOf(node) ?? "slice") !== "slice";
    const owner = changes ? this.#changed(callee.object) : this.#value(callee.object);
    return `(${owner}).${nameOf(callee)}(${args})`;
  }
}

module.exports = { Copy };
