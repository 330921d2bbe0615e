// Describes a program to the planner, which chooses each unit's side.
"use strict";
const { changesOwnState } = require("./changes.js");
const { Flows } = require("./flows.js");
const { isPure } = require("./purity.js");
const syntax = require("./syntax.js");
const { globalsChangedBy, unsupportedIn, usesOfChangedGlobals } = require("./unsupported.js");

const { assignedBy, contains, isFunction, isGlobal, isMember, lineOf, nameOf, walk } = syntax;

/** @typedef {import("./syntax.js").Node} Node */
/** @typedef {import("./units.js").Unit} Unit */
/** @typedef {import("./program.js").Variable} Variable */

const ITERATES = /^(ForOfStatement|SpreadElement|ArrayPattern|YieldExpression|NewExpression)$/;

/** Every function has these, and so does its stub. */
const OF_ANY_FUNCTION = /^(apply|bind|call|constructor|length|name|prototype|toString)$/;

/**
 * Whether an object is surely this side's own. The names that are used on such an object give the
 * host no right to the members of the enclave's.
 * @param {Unit} unit @param {Node} object
 */
function isLocalObject(unit, object) {
  if (object?.type === "ThisExpression") {
    // A function that stands alone may be called on any object.
    return unit.kind !== "function" || /^[A-Z]/.test(unit.defines[0].name);
  }
  const binding = object?.variable ? undefined : object?.binding;
  const { id, init } = binding?.kind === "const" ? binding.declarations[0].parent : {};
  return id?.type === "Identifier" && /^(Array|Object)Expression$/.test(init?.type);
}

/** What a unit mentions. @param {Unit} unit */
function usesOf(unit) {
  const uses = {
    /** @type {Map<Variable, number>} */ reads: new Map(),
    /** @type {Map<Variable, number>} */ writes: new Map(),
    /** @type {Set<string>} */ members: new Set(),
    /** @type {Set<string>} */ assignedMembers: new Set(),
    /** Those that it names on a module variable itself. @type {[Variable, string][]} */
    ownMembers: [],
    /** @type {Set<string>} */ builtins: new Set(),
    /** @type {Node[]} */ calls: [],
  };
  /** @param {Node} node */
  function visit(node) {
    if (node.variable && !node.binding?.declarations.includes(node)) {
      uses.reads.set(node.variable, uses.reads.get(node.variable) ?? lineOf(node));
    }
    for (const target of assignedBy(node)) {
      if (target.variable) {
        uses.writes.set(target.variable, uses.writes.get(target.variable) ?? lineOf(node));
      } else if (isMember(target) && !isLocalObject(unit, target.object)) {
        uses.assignedMembers.add(String(nameOf(target)));
      }
    }
    const isPicked = node.type === "Property" && node.parent?.type === "ObjectPattern";
    // A computed name may be a secret literal, and the list of members reaches the host.
    if (
      !node.variable &&
      !node.computed &&
      (isMember(node) || isPicked) &&
      !isLocalObject(unit, node.object)
    ) {
      uses.members.add(node.key?.type === "Literal" ? "" : String(nameOf(node)));
    }
    if (
      !node.variable &&
      !node.computed &&
      node.object?.variable &&
      !OF_ANY_FUNCTION.test(String(nameOf(node)))
    ) {
      uses.ownMembers.push([node.object.variable, String(nameOf(node))]);
    }
    if (isMember(node, "stringify")) {
      uses.members.add("toJSON");
    }
    if (ITERATES.test(node.type) || isMember(node, "iterator") || isMember(node, "from")) {
      ["@@iterator", "next", "return"].forEach((name) => uses.members.add(name));
    }
    if (
      node.type === "TemplateLiteral" ||
      node.type === "BinaryExpression" ||
      isGlobal(node, "String")
    ) {
      ["toString", "valueOf"].forEach((name) => uses.members.add(name));
    }
    if (node.builtin || isGlobal(node, "Buffer")) {
      uses.builtins.add(node.builtin ?? "buffer");
    }
    if (node.api) {
      uses.calls.push(node);
    }
    return !node.variable && node.text === undefined && !node.isImport;
  }
  unit.nodes.forEach((root) => walk(root, visit));
  return uses;
}

/** @param {Unit} unit @returns {Variable[]} */
function basesOf(unit) {
  /** @type {Variable[]} */
  const bases = [];
  /** @param {Node} node */
  const add = (node) =>
    void (node.variable && !unit.defines.includes(node.variable) && bases.push(node.variable));
  if (unit.definition?.superClass) {
    walk(unit.definition.superClass, add);
  }
  for (const statement of unit.definition ? unit.nodes.slice(1) : []) {
    walk(statement, (node) => {
      if (isMember(node, "prototype")) {
        add(node.object);
      }
      return !isFunction(node);
    });
  }
  return bases;
}

/** An exception, or a class that only holds what it is given. @param {Unit} unit @returns {boolean} */
function isData(unit) {
  const { superClass, body } = unit.definition ?? {};
  if (unit.replicable || (isGlobal(superClass) && superClass.name.endsWith("Error"))) {
    return true;
  }
  const base = superClass?.variable?.units[0];
  if (superClass) {
    return base !== undefined && isError(base, new Set([unit]));
  }
  return (
    body?.type === "ClassBody" &&
    body.body.every(
      (/** @type {Node} */ part) =>
        part.kind === "constructor" || (part.type === "PropertyDefinition" && !part.static),
    )
  );
}

/** @param {Unit} unit @param {Set<Unit>} visited @returns {boolean} */
function isError(unit, visited) {
  const parent = unit.definition?.superClass;
  const base = parent?.variable?.units[0];
  return base && !visited.has(base)
    ? isError(base, visited.add(unit))
    : isGlobal(parent) && parent.name.endsWith("Error");
}

/** A constant table of functions is code, which each side that names it may have. @param {Unit} unit @param {Set<Variable>} written */
function isTable(unit, written) {
  const { id, init } = unit.nodes[0]?.declarations?.[0] ?? {};
  return (
    unit.kind === "statement" &&
    unit.nodes.length === 1 &&
    id?.type === "Identifier" &&
    !written.has(unit.defines[0]) &&
    !id.binding.named &&
    /^(Object|Array)Expression$/.test(init?.type) &&
    isPure(init) &&
    contains(init, isFunction) &&
    !contains(init, (node) => node.type === "ThisExpression") &&
    !contains(init, (node) => node.variable?.units[0]?.kind === "statement", isFunction)
  );
}

/** @param {Map<Variable, number>} lines */
const pairs = (lines) => [...lines].map(([variable, line]) => [variable.id, line]);

/** @param {Unit} unit @param {ReturnType<typeof usesOf>} uses @param {Flows | null} flows */
function describe(unit, uses, flows) {
  /** @param {string} name */
  const called = (name) => uses.calls.filter((call) => call.api === name);
  /** @param {(call: Node) => Node} pick */
  const secretVariables = (pick) =>
    called("secret").flatMap((call) => pick(call)?.variable?.id ?? []);
  const bases = basesOf(unit).map((variable) => variable.id);
  return {
    file: unit.file.id,
    line: unit.line,
    endLine: unit.endLine,
    start: unit.start,
    end: unit.end,
    kind: unit.kind,
    name: unit.kind === "function" || unit.kind === "class" ? unit.defines[0].name : "",
    defines: unit.defines.map((variable) => variable.id),
    marked: unit.marked,
    pure:
      unit.kind === "statement" &&
      unit.nodes.every((node) => node.type === "VariableDeclaration" && isPure(node)),
    data: unit.kind === "class" && isData(unit),
    needs: bases,
    bases,
    reads: pairs(uses.reads),
    writes: pairs(uses.writes),
    members: [...uses.members].filter((name) => /^[^#]/.test(name)),
    secrets: called("secret").map(lineOf),
    declassifies: called("declassify").map(lineOf),
    feeds: [...new Set(flows?.feeds)],
    named: secretVariables((call) => call.arguments[0]),
    declaredSecret: secretVariables((call) => {
      const { type, operator, id, left } = call.parent;
      const holder = unit.nodes.at(-1).declarations?.[0];
      return holder?.init === call
        ? holder.id
        : type === "VariableDeclarator"
          ? id
          : operator === "="
            ? left
            : null;
    }),
    // A package is refused only if it reaches such a construct while it runs.
    unsupported: unit.file.isPackage ? [] : unsupportedIn(unit),
    functions: flows?.functions ?? [],
    flows: flows?.flows ?? [],
    calls: flows?.calls ?? [],
  };
}

/** The literals and comments, which a report on the source may have to hide. @param {import("./sources.js").File} file */
function hiddenIn(file) {
  /** @type {[number, number, string][]} */
  const hidden = file.comments.map(({ start, end }) => [start, end, "comment"]);
  /** @param {Node} root @param {string} kind */
  const search = (root, kind) =>
    walk(root, (node) => {
      if (node.api === "secret" && kind !== "secret") {
        search(node, "secret");
        return false;
      }
      if (
        (node.type === "Literal" &&
          !/^(true|false|null)$/.test(kind === "secret" ? "" : node.raw)) ||
        node.type === "TemplateElement"
      ) {
        hidden.push([node.start, node.end, kind]);
      }
      if (kind === "secret" && node.type === "Property" && !node.computed && node.key.name) {
        hidden.push([node.key.start, node.key.end, kind]);
      }
      return !file.targets.has(node);
    });
  if (file.tree !== null) {
    search(file.tree, "literal");
  }
  return hidden.filter(([start, end]) => end > start).sort(([left], [right]) => left - right);
}

/** @param {import("./program.js").Program} program */
function outline(program) {
  const errors = program.problems;
  const units = errors.length > 0 ? [] : program.units;
  const uses = units.map(usesOf);
  const flows = units.map((unit) =>
    unit.kind === "link" || unit.replicable ? null : new Flows(unit),
  );
  units.forEach((unit, id) => {
    flows[id]?.changed.forEach((line, { variable }) => {
      const isOwn =
        variable !== undefined && unit.defines.includes(variable) && unit.kind === "class";
      if (variable !== undefined && !isOwn && !uses[id].writes.has(variable)) {
        uses[id].writes.set(variable, line);
      }
    });
  });
  const written = new Set(uses.flatMap(({ writes }) => [...writes.keys()]));
  for (const unit of units.filter((candidate) => isTable(candidate, written))) {
    Object.assign(unit, { kind: "class", replicable: true });
  }
  const variables = program.variables.map(({ file, name }) => ({ file: file.id, name }));
  const changedGlobals = units.flatMap(globalsChangedBy);
  const described = units.map((unit, id) => {
    const description = describe(unit, uses[id], flows[id]);
    description.unsupported.push(...usesOfChangedGlobals(unit, changedGlobals));
    const line = changesOwnState(unit);
    if (line !== undefined) {
      // State must have one home, so the planner gets a variable that stands for it.
      const name = `the fields of ${description.name}`;
      description.writes.push([variables.push({ file: unit.file.id, name }) - 1, line]);
    }
    return description;
  });
  return {
    errors,
    files: program.files.map((file) => ({
      path: file.path,
      text: file.text,
      hidden: hiddenIn(file),
    })),
    imports: [...new Set(uses.flatMap(({ builtins }) => [...builtins]))].sort(),
    exports:
      errors.length > 0 ? [] : program.exports.map(([name, { id }]) => ({ name, variable: id })),
    variables,
    units: described,
  };
}

module.exports = { basesOf, outline, usesOf };
