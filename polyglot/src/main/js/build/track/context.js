// Where tracked code is written. Each operation becomes a statement with a temporary of its own,
// so that its label can be worked out beside it.
"use strict";
const { SIGN, siteOf } = require("../../runtime/bundle.js");
const { onLine } = require("../lines.js");
const { childrenOf, isFunction, lineOf } = require("../syntax.js");
const { PUBLIC, SECRET, isConstant } = require("./labels.js");

/** @typedef {import("../syntax.js").Node} Node */
/** @typedef {import("./labels.js").Value} Value */

/**
 * The function that is being compiled.
 * @typedef {object} Routine
 * @property {string} self the label of `this`
 * @property {string} mask
 * @property {string[]} locals declared at its start
 * @property {import("./hoisting.js").Loop[]} loops those around the current statement
 * @property {((label: string) => string) | null} onReturn for a getter
 * @property {string} parent the class that `super()` constructs
 * @property {{flag: string, given: string[]}} watch in a trace: whether it has met a secret yet
 */

/** The tracker's hooks, in compiled code. */
const T = `${SIGN}t`;
const EFFECTS =
  /^((Call|New|TaggedTemplate|Assignment|Update|Yield|Class)Expression|SpreadElement)$/;
/** A label that is longer is put in a temporary, so that nesting cannot blow it up. */
const LONGEST_LABEL = 800;

class Context {
  #text = "";
  /** For a member that is assigned in a loop, the variable with the last list that it marked. @type {Map<Node, string>} */
  lastMarked = new Map();
  /** Declarations that the unit needs at the start of its module. */
  start = "";

  /** @param {import("./unit.js").Tracked} tracked @param {import("../units.js").Unit} unit */
  constructor(tracked, unit) {
    this.tracked = tracked;
    this.side = tracked.side;
    this.unit = unit;
    const { mode, units } = this.side.plan;
    this.isTraced = mode === "trace";
    this.isWatched = this.isTraced && units[unit.id].side !== "trusted";
    const flag = this.fresh();
    /** @type {Routine} */
    this.routine = {
      self: PUBLIC,
      mask: "0",
      locals: this.isWatched ? [`${flag} = false`] : [],
      loops: [],
      onReturn: null,
      parent: "null",
      watch: { flag, given: [] },
    };
    this.outermost = this.routine;
  }

  fresh() {
    return `${SIGN}${this.tracked.count++}`;
  }

  /** @param {string} text */
  emit(text) {
    this.#text += text;
  }

  /** @param {Node} node */
  at(node) {
    this.emit(onLine(lineOf(node)));
  }

  /** @param {Node} node */
  site(node) {
    return siteOf(this.unit.file.id, lineOf(node));
  }

  /** What some work emits, which is then not emitted. @param {() => void} work */
  capture(work) {
    const outer = this.#text;
    this.#text = "";
    work();
    const captured = this.#text;
    this.#text = outer;
    return captured;
  }

  /** @param {string} label @param {string} statement @param {string} [otherwise] */
  when(label, statement, otherwise = "") {
    if (isConstant(label)) {
      return label === SECRET ? statement : otherwise;
    }
    return `if (${label}) {${statement}}${otherwise === "" ? "" : ` else {${otherwise}}`}`;
  }

  /** Evaluates some code now. @param {string} code @param {string} [keyword] */
  temporary(code, keyword = "const") {
    const name = this.fresh();
    this.emit(`${keyword} ${name} = ${code};`);
    return name;
  }

  /** @param {string} code @param {string} label @param {boolean} [primitive] @returns {Value} */
  computed(code, label, primitive = false) {
    const name = this.temporary(code);
    const isEager = this.tracked.hasHooks || label.length > LONGEST_LABEL;
    return { code: name, label: isEager ? this.settle(label) : label, primitive };
  }

  /** Evaluates a label now. @param {string} label */
  settle(label) {
    return isConstant(label) || isTemporary(label) ? label : this.temporary(label);
  }

  /** Keeps a value and its label safe from later effects. @param {Value} value @returns {Value} */
  fix(value) {
    if (value.fixed) {
      return value;
    }
    const code = isTemporary(value.code) ? value.code : this.temporary(value.code);
    return { ...value, code, label: this.settle(value.label), fixed: true };
  }

  /**
   * Whether evaluating it may change a local or clear a mark. Any read of a host's object may let
   * the host call in again, but then no mark is cleared, and captured variables are read at once.
   * @param {Node} node @returns {boolean}
   */
  hasEffects(node) {
    if (isFunction(node) || node.type === "Literal" || node.type === "Identifier") {
      return false;
    }
    return (
      this.tracked.hasHooks ||
      EFFECTS.test(node.type) ||
      node.operator === "delete" ||
      childrenOf(node).some((child) => this.hasEffects(child))
    );
  }

  /** In a trace, notes the first secret that a function comes across. @param {Value} value @param {Node} node */
  watch(value, node) {
    if (this.isWatched && value.label !== PUBLIC) {
      const { flag, given } = this.routine.watch;
      const note = `${flag} = true; ${T}.saw(${this.unit.id}, ${lineOf(node)}, [${given}]);`;
      this.emit(`if (!${flag} && (${value.label})) {${note}}`);
    }
    return value;
  }
}

/** @param {string} code */
const isTemporary = (code) => /^\u01c2\d+$/.test(code);

module.exports = { Context, T, isTemporary };
