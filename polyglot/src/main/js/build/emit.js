// Writes the bundles of a plan. A side gets only its own units.
"use strict";
const { SIGN, siteOf } = require("../runtime/bundle.js");
const { layOut, onLine } = require("./lines.js");
const { Side } = require("./side.js");
const { lineOf } = require("./syntax.js");
const { Tracked } = require("./track/unit.js");
const { loadAll, verbatim } = require("./verbatim.js");

/** @typedef {import("./sources.js").File} File */
/** @typedef {import("./units.js").Unit} Unit */
/** @typedef {import("./side.js").Plan} Plan */

/** A function declaration is there from the start, and most links do nothing of their own. @param {Unit} unit */
const isStep = (unit) =>
  (unit.kind !== "link" || unit.nodes.length > 0) &&
  !(unit.nodes.length === 1 && unit.nodes[0].type === "FunctionDeclaration");

/** @param {File} start */
function isCyclic(start) {
  const reached = new Set([start]);
  for (const file of reached) {
    for (const { file: next } of file.targets.values()) {
      if (next === start) {
        return true;
      }
      reached.add(next ?? start);
    }
  }
  return false;
}

/** Gives the runtime and the other modules their way to a module's variables. @param {Side} side @param {File} file @param {Tracked | null} tracked */
function exposure(side, file, tracked) {
  const variables = side.program.variables.filter(
    (variable) => variable.file === file && side.declares(variable),
  );
  let missing = "";
  const accessors = variables.flatMap(({ id, binding, units }) => {
    const shadow = tracked?.labelOf(binding) ?? "false";
    const hasShadow = shadow !== "false" && shadow !== "true";
    const declarers = units.filter((unit) => side.has(unit));
    missing += declarers.length === 0 ? `var ${binding.name};` : "";
    missing += hasShadow && !declarers.some((unit) => side.tracks(unit)) ? `var ${shadow};` : "";
    return [
      `get v${id}() {return ${binding.name}}`,
      ...(binding.reassigned ? [`set v${id}(${SIGN}) {${binding.name} = ${SIGN}}`] : []),
      ...(tracked ? [`get l${id}() {return ${shadow}}`] : []),
      ...(hasShadow ? [`set l${id}(${SIGN}) {${shadow} = ${SIGN}}`] : []),
    ];
  });
  return `${missing}${SIGN}c.expose({${accessors}});`;
}

/** @param {Side} side @param {File} file @param {Tracked | null} tracked */
function moduleCode(side, file, tracked) {
  const units = side.program.units.filter((unit) => unit.file === file);
  const isModule = file.format === "module";
  /** @param {File[]} files */
  const load = (files) =>
    loadAll(files)
      .map((code) => `${code};`)
      .join("");
  let start = "";
  let body = isModule ? load(units.flatMap((unit) => unit.loads)) : "";
  let [steps, announced] = [0, 0];
  const announce = () => {
    body +=
      side.name === "host" && steps > announced ? `${SIGN}c.announce(${file.id}, ${steps});` : "";
    announced = steps;
  };
  for (const unit of units) {
    if (unit.loads.length > 0 || (side.has(unit) && isStep(unit) && unit.kind !== "function")) {
      announce();
    }
    if (!isModule && (unit.kind === "link" || (side.name === "host" && !side.has(unit)))) {
      body += load(unit.loads);
    }
    if (side.has(unit) && tracked !== null && side.tracks(unit)) {
      const compiled = tracked.compile(unit);
      start += compiled.start;
      body += compiled.body;
    } else if (
      side.has(unit) &&
      (unit.kind !== "link" || unit.defines.some((variable) => side.declares(variable)))
    ) {
      const code = unit.nodes.map((node) => verbatim(side, file, node)).join("");
      if (isModule && unit.kind === "link") {
        // An import holds from the start of its module, wherever it stands.
        start += unit.nodes.reduce((text, node) => text.replace(onLine(lineOf(node)), ""), code);
      } else {
        body += code;
      }
      const note =
        tracked && unit.definition ? `${SIGN}t.untracked(${unit.defines[0].binding.name});` : "";
      start += isStep(unit) ? "" : note;
      body += isStep(unit) ? note : "";
    }
    if (side.isShared(unit)) {
      body += unit.defines.map(({ id }) => `${SIGN}c.share(${id});`).join("");
    }
    if (side.isSplit && isStep(unit) && side.plan.units[unit.id].enclave) {
      steps++;
      body += side.name === "enclave" ? "yield;" : "";
    }
  }
  announce();
  const head = `${file.strict ? '"use strict";' : ""}${exposure(side, file, tracked)}${start}`;
  return layOut(`(function* (${SIGN}c, ${SIGN}v, ${SIGN}t) {${head}yield;${body}\n})`);
}

/** @param {Side} side @param {Side} [other] */
function bundle(side, other) {
  const { program, plan } = side;
  const isTracked = side.name === "enclave" || plan.mode === "trace";
  const tracked = isTracked ? new Tracked(side) : null;
  const guarded = side.name === "enclave" && other !== undefined;
  /** @type {import("../runtime/bundle.js").Bundle} */
  const result = {
    format: 1,
    mode: plan.mode,
    modules: program.files.map((file) => ({
      path: file.path,
      code: moduleCode(side, file, tracked),
      cyclic: isCyclic(file),
    })),
    slots: side.slots(),
    exports: other ? [] : program.exports.map(([name, { id }]) => [name, id]),
    builtins: [
      ...side.builtins,
      ...(side.builtins.has("crypto") || side.builtins.has("fs") ? ["buffer"] : []),
    ],
    ranges:
      plan.mode === "trace"
        ? program.units.map(({ id, file, line, endLine }) => [
            id,
            siteOf(file.id, line),
            siteOf(file.id, endLine),
          ])
        : [],
    usedHere: other ? plan[guarded ? "enclaveMembers" : "hostMembers"] : [],
    // The host trusts the enclave, and is not told which names the enclave's code uses.
    usedThere: guarded ? plan.hostMembers : null,
    setThere: guarded ? plan.hostMembers.filter((name) => other.assignedMembers.has(name)) : null,
  };
  return JSON.stringify(result);
}

/** @param {import("./program.js").Program} program @param {Plan} plan */
function emit(program, plan) {
  if (plan.mode !== "split") {
    const name = plan.mode === "enclosed" ? "enclave" : "whole";
    return { [name]: bundle(new Side(program, plan, name)) };
  }
  const [host, enclave] = [new Side(program, plan, "host"), new Side(program, plan, "enclave")];
  return { host: bundle(host, enclave), enclave: bundle(enclave, host) };
}

module.exports = { emit };
