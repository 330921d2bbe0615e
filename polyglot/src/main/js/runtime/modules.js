// Runs a bundle's modules. Compiled code reaches an instance of this class as its linker.
"use strict";
const { LeakError } = require("./values.js");

/** Unwinds the script after process.exit. */
class Exit {}

class Modules {
  /** The module variables, as accessors `v<id>`, and their labels, as `l<id>`. @type {any} */
  variables = {};
  /** @type {number | null} set once the script has called process.exit */
  status = null;
  LeakError = LeakError;
  /** Asks the enclave to run a module up to a step. @type {(file: number, step: number) => void} */
  announce = () => {};
  /** Tells of a constant that both sides define. @type {(variable: number) => void} */
  share = () => {};
  /** @type {{steps: Generator, done: number, running: boolean, failure?: {error: unknown}}[]} */
  #states = [];
  #bundle;
  #node;
  #driven;
  isHost;

  /**
   * @param {import("./bundle.js").Bundle} bundle
   * @param {{modules: Record<string, any>}} node the stand-ins for Node
   * @param {boolean} inside
   */
  constructor(bundle, node, inside) {
    this.#bundle = bundle;
    this.#node = node;
    this.isHost = !inside && bundle.mode === "split";
    // The host says when each of the enclave's units runs.
    this.#driven = inside && bundle.mode === "split";
  }

  /** Creates each module's scope and hoisted functions, but runs none of its units. @param {unknown} tracker */
  instantiate(tracker) {
    for (const { path, code } of this.#bundle.modules) {
      const make = (0, eval)(`${code}\n//# sourceURL=${encodeURI(path)}`);
      const steps = make.call({}, this, this.variables, tracker);
      steps.next();
      this.#states.push({ steps, done: 0, running: false });
    }
  }

  /** @param {object} accessors */
  expose(accessors) {
    Object.defineProperties(this.variables, Object.getOwnPropertyDescriptors(accessors));
  }

  /** An import. A hostile host cannot keep the imported module from running first. @param {number} file */
  load(file) {
    if (!(this.#driven && this.#bundle.modules[file].cyclic) && !this.#states[file].running) {
      this.advance(file, Infinity);
    }
  }

  /** Runs a module's units up to a step: each of them once, in order. @param {number} file @param {number} step */
  advance(file, step) {
    const state = this.#states[file];
    if (state.failure !== undefined) {
      // Inside, the first error has lost its label by now.
      throw this.#driven ? new Error("The module failed earlier.") : state.failure.error;
    }
    if (state.running) {
      return;
    }
    state.running = true;
    try {
      while (state.done < step) {
        state.done = state.steps.next().done ? Infinity : state.done + 1;
      }
    } catch (error) {
      state.failure = { error };
      throw error;
    } finally {
      state.running = false;
    }
  }

  /** @param {string} name */
  builtin(name) {
    return this.#node.modules[name];
  }

  /** A require that the build could not follow, and that the script is prepared to see fail. */
  missing() {
    throw Object.assign(new Error("Cannot find module"), { code: "MODULE_NOT_FOUND" });
  }

  /** @param {string} path from the root folder */
  absolute(path) {
    return this.#node.modules.path.resolve(path);
  }

  /** What secret, declassify and trusted do where nothing is tracked. @param {unknown} value */
  same(value) {
    return value;
  }

  /** @param {number} status @returns {never} */
  exit(status) {
    this.status ??= status;
    throw new Exit();
  }

  /** Starts each catch and finally block, since none of them runs after Node's process.exit. */
  proceed() {
    if (this.status !== null) {
      throw new Exit();
    }
  }
}

module.exports = { Modules };
