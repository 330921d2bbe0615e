// Evaluates to the function that loads Cleave's own modules, which are CommonJS, from resources.
(function boot(
  /** @type {"runtime" | "build"} */ part,
  /** @type {Record<"resource" | "library", (name: string) => string | null>} */ natives,
) {
  "use strict";
  const ACORN = "META-INF/resources/webjars/acorn/8.15.0/dist/acorn.js";
  // The enclave takes the global one away before a script runs.
  const evaluate = eval;
  /** @type {Map<string, {exports: any}>} */
  const modules = new Map();

  /** @param {string} path @returns {any} */
  function load(path) {
    let module = modules.get(path);
    if (module === undefined) {
      const text = path === "acorn" ? natives.library(ACORN) : natives.resource(path);
      if (text === null) {
        throw new Error(`Cleave lacks its module ${path}`);
      }
      module = { exports: {} };
      modules.set(path, module);
      const body = `(function (exports, require, module) {${text}\n})\n//# sourceURL=cleave:${path}`;
      const require = (/** @type {string} */ name) => load(resolve(path, name));
      evaluate(body)(module.exports, require, module);
    }
    return module.exports;
  }

  /** @param {string} from @param {string} name */
  function resolve(from, name) {
    if (!name.startsWith(".")) {
      return name;
    }
    const parts = from.split("/").slice(0, -1);
    for (const step of name.split("/")) {
      if (step === "..") {
        parts.pop();
      } else if (step !== ".") {
        parts.push(step);
      }
    }
    return parts.join("/");
  }

  return load(`${part}/main.js`).start(natives);
});
