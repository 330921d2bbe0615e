// Rewrites units so that each value has a label, and knows which variables need none.
"use strict";
const { SIGN } = require("../../runtime/bundle.js");
const { contains, isFunction, isMember, nameOf } = require("../syntax.js");
const { Context } = require("./context.js");
const { PUBLIC, SECRET, isConstant } = require("./labels.js");
const { hoisted, statement } = require("./statements.js");

/** @typedef {import("../syntax.js").Node} Node */
/** @typedef {import("../scopes.js").Binding} Binding */

const HOOKS = /^(definePropert(y|ies)|create|toPrimitive|hasInstance)$/;

/** Whether it may make a read or an operator run the script's code. @param {Node} node */
const isHook = (node) =>
  node.kind === "get" ||
  node.kind === "set" ||
  (isMember(node) && HOOKS.test(String(nameOf(node)))) ||
  /^(toString|valueOf)$/.test(
    String(nameOf(node.type === "AssignmentExpression" ? node.left : isMember(node) ? {} : node)),
  );

class Tracked {
  count = 0;
  /** @type {Map<Binding, string>} */
  #shadows = new Map();
  /** @type {Map<string, Binding>} */
  #owners = new Map();
  /** Labels that need no variable, since they can be worked out at each use. @type {Map<Binding, string>} */
  folded = new Map();

  /** @param {import("../side.js").Side} side */
  constructor(side) {
    this.side = side;
    const units = side.program.units.filter((unit) => side.has(unit));
    this.hasHooks = units.some((unit) => unit.nodes.some((node) => contains(node, isHook)));
  }

  /** @param {import("../units.js").Unit} unit */
  compile(unit) {
    const context = new Context(this, unit);
    const body = context.capture(() => unit.nodes.forEach((node) => statement(context, node)));
    const { locals } = context.routine;
    return {
      start:
        (locals.length > 0 ? `let ${locals};` : "") + hoisted(context, unit.nodes) + context.start,
      body,
    };
  }

  /** The variable that holds a binding's label, or a constant. @param {Binding} binding */
  labelOf(binding) {
    if (!this.#shadows.has(binding)) {
      const { variable } = binding;
      const isImported = variable?.units[0]?.kind === "link" || binding.kind === "self";
      let label = `${binding.name}${SIGN}${this.count++}`;
      if (variable !== undefined && this.side.isSecret(variable)) {
        label = SECRET;
      } else if (isImported || this.#holdsOnly(binding, isPublic, new Set())) {
        label = PUBLIC;
      }
      this.#shadows.set(binding, label);
      if (!isConstant(label)) {
        this.#owners.set(label, binding);
      }
    }
    return String(this.#shadows.get(binding));
  }

  /** The binding whose label a variable holds. @param {string} shadow */
  ownerOf(shadow) {
    return this.#owners.get(shadow);
  }

  /** @param {Binding} binding */
  isPrimitive(binding) {
    return this.#holdsOnly(binding, isPrimitive, new Set());
  }

  /** Whether a binding always holds one tracked function. @param {Binding} binding */
  isTrackedFunction(binding) {
    const declarer = binding.declarations[0]?.parent;
    const code = declarer?.id?.binding === binding ? (declarer.init ?? declarer) : undefined;
    const [unit] = binding.variable?.units ?? [];
    return (
      isFunction(code) &&
      !binding.reassigned &&
      binding.kind !== "var" &&
      (unit === undefined ||
        (this.side.has(unit) &&
          this.side.tracks(unit) &&
          this.side.access(/** @type {any} */ (binding.variable)) === "here"))
    );
  }

  /**
   * Whether all that is ever assigned to a binding passes a test.
   * @param {Binding} binding @param {Test} test
   * @param {Set<Binding>} assumed those that are being checked, of which any failure fails them all
   * @returns {boolean}
   */
  #holdsOnly(binding, test, assumed) {
    const { variable, kind } = binding;
    // The host may send any value in the place of one of its own.
    const isForeign = variable !== undefined && this.side.access(variable) !== "here";
    const isMarked = binding.named || (variable !== undefined && this.side.isSecret(variable));
    if (kind === "param" || kind === "arguments" || isForeign || (isMarked && test === isPublic)) {
      return false;
    }
    if (assumed.has(binding)) {
      return true;
    }
    assumed.add(binding);
    /** @param {Node} node @returns {boolean} */
    const passes = (node) =>
      test(
        node,
        passes,
        (other) => this.#holdsOnly(other, test, assumed),
        (other) => this.isPrimitive(other),
      );
    const declared = binding.declarations.every((name) => {
      const declarer = name.parent;
      if (declarer.type !== "VariableDeclarator") {
        return test === isPublic && declarer.id === name;
      }
      const loop = declarer.parent?.parent;
      return declarer.init ? passes(declarer.init) : loop?.left !== declarer.parent;
    });
    return (
      declared &&
      binding.writes.every(
        (write) =>
          (write.type === "UpdateExpression" ||
            (write.left?.binding === binding && write.type === "AssignmentExpression")) &&
          passes(write),
      )
    );
  }
}

/**
 * @typedef {(node: Node, passes: (node: Node) => boolean, holds: (binding: Binding) => boolean,
 *     primitive: (binding: Binding) => boolean) => boolean} Test
 */

/** @type {Test} */
function isPrimitive(node, passes, holds) {
  switch (node.type) {
    case "Literal":
      return !node.regex;
    case "Identifier":
      return node.binding ? holds(node.variable?.binding ?? node.binding) : false;
    case "AssignmentExpression":
      return /^(&&|\|\||\?\?)?=$/.test(node.operator) ? passes(node.right) : true;
    case "ConditionalExpression":
      return passes(node.consequent) && passes(node.alternate);
    default:
      return /^(Binary|Unary|Update)Expression$|^TemplateLiteral$/.test(node.type);
  }
}

/** Only functions and arithmetic on literals, such as a loop's counter. @type {Test} */
function isPublic(node, passes, holds, primitive) {
  /** @param {Node} operand */
  const isNumber = (operand) =>
    !isFunction(operand) &&
    passes(operand) &&
    (operand.type !== "Identifier" || primitive(operand.variable?.binding ?? operand.binding));
  switch (node.type) {
    case "Literal":
      return !node.regex;
    case "Identifier":
      return node.binding ? holds(node.variable?.binding ?? node.binding) : false;
    case "AssignmentExpression":
    case "BinaryExpression":
      return isNumber(node.left) && isNumber(node.right);
    case "UnaryExpression":
    case "UpdateExpression":
      return isNumber(node.argument);
    default:
      return isFunction(node);
  }
}

module.exports = { Tracked };
