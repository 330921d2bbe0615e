// Reads and parses the main file and all that it imports.
"use strict";
const acorn = require("acorn");
const { SIGN } = require("../runtime/bundle.js");
const { available } = require("../runtime/node/names.js");
const { Resolver } = require("./resolve.js");
const { resolveNames } = require("./scopes.js");
const { isFunction, isGlobal, lineOf, walk } = require("./syntax.js");

/** @typedef {import("./syntax.js").Node} Node */
/** @typedef {{file: string, line: number, what: string, fix: string}} Problem */

/** What an import leads to. @typedef {{file?: File, builtin?: string, cleave?: true}} Target */

class File {
  /** @type {Node} */
  tree = null;
  /** @type {{start: number, end: number}[]} */
  comments = [];
  /** @type {Map<string, import("./scopes.js").Binding>} */
  top = new Map();
  /** The identifiers that it does not declare. @type {Node[]} */
  globals = [];
  /** For each call of require and each import or export from a module. @type {Map<Node, Target>} */
  targets = new Map();
  /** @type {"commonjs" | "module" | "json"} */
  format = "commonjs";

  /** @param {number} id @param {string} path @param {string} text */
  constructor(id, path, text) {
    this.id = id;
    this.path = path;
    this.text = text;
    this.isPackage = /(^|\/)node_modules\//.test(path);
  }

  get strict() {
    return (
      this.format !== "commonjs" ||
      this.tree.body.some((/** @type {Node} */ node) => node.directive === "use strict")
    );
  }
}

class Sources {
  /** @type {File[]} */
  files = [];
  /** @type {Problem[]} */
  problems = [];
  #read;
  #resolver;

  /** @param {import("./resolve.js").Read} read @param {string} main */
  constructor(read, main) {
    this.#read = read;
    this.#resolver = new Resolver(read);
    if (read(main) === null) {
      this.problems.push({
        file: main,
        line: 1,
        what: "the file cannot be read",
        fix: "Check its name.",
      });
    } else {
      this.#load(main);
    }
  }

  /** @param {File} file @param {Node | number} at @param {string} what @param {string} fix */
  report(file, at, what, fix) {
    this.problems.push({
      file: file.path,
      line: typeof at === "number" ? at : lineOf(at),
      what,
      fix,
    });
  }

  /** @param {string} path */
  #load(path) {
    const known = this.files.find((file) => file.path === path);
    if (known !== undefined) {
      return known;
    }
    const file = new File(this.files.length, path, this.#read(path) ?? "");
    this.files.push(file);
    if (this.#parse(file)) {
      Object.assign(file, resolveNames(file.tree));
      walk(file.tree, (node) => this.#follow(file, node));
    }
    return file;
  }

  /** @param {File} file */
  #parse(file) {
    const { path, text } = file;
    if (text.includes(SIGN)) {
      const line = text.slice(0, text.indexOf(SIGN)).split("\n").length;
      this.report(
        file,
        line,
        "Cleave keeps the letter U+01C2 for its own names",
        "In a string, write it as \\u01c2.",
      );
      return false;
    }
    const type = path.endsWith(".js") ? this.#resolver.typeOf(path) : undefined;
    /** @type {File["format"][]} */
    let formats =
      type === undefined && !path.endsWith(".cjs") ? ["commonjs", "module"] : ["commonjs"];
    if (path.endsWith(".json")) {
      formats = ["json"];
    } else if (path.endsWith(".mjs") || type === "module") {
      formats = ["module"];
    }
    /** @type {any} */
    let furthest;
    for (const format of formats) {
      try {
        Object.assign(file, { format, comments: [] });
        file.tree = parse(file);
        return true;
      } catch (error) {
        furthest = furthest?.pos >= /** @type {any} */ (error).pos ? furthest : error;
      }
    }
    // Only acorn's first words are kept, as the rest may quote a literal.
    const cause = furthest.loc
      ? /^[\w '-]*[\w']/.exec(
          furthest.message.replace(/(Invalid regular expression|character|flag).*/s, "$1"),
        )?.[0]
      : "";
    const what = `there is a syntax error${cause ? `: ${cause[0].toLowerCase()}${cause.slice(1)}` : ""}`;
    this.report(
      file,
      furthest.loc?.line ?? 1,
      what,
      "Correct it, and check that Node runs the script.",
    );
    return false;
  }

  /** @param {File} file @param {Node} node */
  #follow(file, node) {
    if (node.type === "ImportExpression" && !file.isPackage) {
      this.report(
        file,
        node,
        "import() loads a module while the script runs",
        "Use an import statement or require.",
      );
    } else if (node.type === "Program" && file.format === "module") {
      walk(node, (inner) => {
        if (inner.type === "AwaitExpression" || inner.await === true) {
          this.report(
            file,
            inner,
            "await is used outside a function",
            "Move it into an async function.",
          );
        }
        return !isFunction(inner);
      });
    } else if (/^(Import|Export\w+)Declaration$/.test(node.type) && node.source) {
      this.#link(file, node, node.source.value, "import");
    } else if (
      node.type === "CallExpression" &&
      isGlobal(node.callee, "require") &&
      file.format === "commonjs"
    ) {
      const [name] = node.arguments;
      const isFixed = name?.type === "TemplateLiteral" && name.expressions.length === 0;
      const value = isFixed ? name.quasis[0].value.cooked : name?.value;
      if (typeof value === "string") {
        this.#link(file, node, value, "require");
      } else if (file.isPackage) {
        file.targets.set(node, {});
      } else {
        this.report(file, node, "require is given a computed name", "Give it a string literal.");
      }
    }
  }

  /** @param {File} file @param {Node} node @param {string} name @param {"import" | "require"} condition */
  #link(file, node, name, condition) {
    const bare = name.replace(/^node:/, "");
    if (name === "cleave" || available.includes(bare)) {
      file.targets.set(node, name === "cleave" ? { cleave: true } : { builtin: bare });
      return;
    }
    const path = name === bare ? this.#resolver.resolve(file.path, name, condition) : undefined;
    if (name.endsWith(".node") || path?.endsWith(".node")) {
      this.report(
        file,
        node,
        `${name} is a native extension`,
        "Use a package that is written in JavaScript.",
      );
    } else if (path !== undefined) {
      file.targets.set(node, { file: this.#load(path) });
    } else if (condition === "require" && isOptional(file, node)) {
      file.targets.set(node, {});
    } else {
      const fix = name.startsWith(".")
        ? "Check the path."
        : `Install it in node_modules, or use a built-in module: ${available.join(", ")}.`;
      this.report(file, node, `the module ${name} is not available`, fix);
    }
  }
}

/** Whether the script is prepared for a require to fail. @param {File} file @param {Node} call */
function isOptional(file, call) {
  for (let node = call; node.parent; node = node.parent) {
    if (
      (node.parent.block === node && node.parent.handler) ||
      (file.isPackage && isFunction(node))
    ) {
      return true;
    }
  }
  return false;
}

/** @param {File} file @returns {Node} */
function parse(file) {
  /** @type {import("acorn").Options} */
  const options = {
    ecmaVersion: 2025,
    sourceType: file.format === "module" ? "module" : "script",
    allowReturnOutsideFunction: file.format === "commonjs",
    locations: true,
    onComment: /** @type {any} */ (file.comments),
  };
  if (file.format !== "json") {
    // Acorn knows a shebang only at the very start.
    return acorn.parse(file.text.replace(/^\ufeff#!/, " //"), options);
  }
  const expression = acorn.parseExpressionAt(file.text, 0, options);
  JSON.parse(file.text.replace(/^\ufeff/, ""));
  const { start, end, loc } = expression;
  return {
    type: "Program",
    start,
    end,
    loc,
    body: [{ type: "ExpressionStatement", start, end, loc, expression }],
  };
}

module.exports = { File, Sources };
