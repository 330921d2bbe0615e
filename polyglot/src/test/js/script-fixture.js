// Builds and runs scripts on Node. Each side has a context of its own, as it has on the engine.
"use strict";
const crypto = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");
const frontEnd = require("../../main/js/build/main.js");

const HOME = path.join(__dirname, "../../main/js");
const API = 'const { secret, declassify, trusted, LeakError } = require("cleave"); ';
const compiled = new Map();

/** Starts the runtime, with natives that take and give the context's own buffers. */
function realm(role, bundle, { argv = [], cross, write }) {
  const context = vm.createContext({}, { microtaskMode: "afterEvaluate" });
  const { Uint8Array: Bytes } = vm.runInContext(
    "delete globalThis.console; delete globalThis.WebAssembly; globalThis",
    context,
  );
  const own = (bytes) => new Bytes(new Uint8Array(bytes)).buffer;
  context.TextDecoder = TextDecoder;
  context.TextEncoder = class {
    encode = (text) => new Bytes(Buffer.from(text));
  };
  const modules = new Map();
  function load(file) {
    if (!compiled.has(file)) {
      const text = `(function (exports, require, module) {${fs.readFileSync(file, "utf8")}\n})`;
      compiled.set(file, new vm.Script(text, { filename: file }));
    }
    if (!modules.has(file)) {
      const module = { exports: {} };
      modules.set(file, module);
      const require = (name) => load(path.join(file, "..", name));
      compiled.get(file).runInContext(context)(module.exports, require, module);
    }
    return modules.get(file).exports;
  }
  const hash = (name) => name.replace("Hmac", "").replace("SHA-", "SHA");
  let now = 0;
  const runtime = load(path.join(HOME, "runtime/main.js")).start({
    role,
    bundle,
    argv,
    write,
    cross: (tape) => own(cross(tape)),
    env: () => ({}),
    cwd: () => "/work",
    nanoTime: () => now,
    sleep: (nanoseconds) => (now += nanoseconds),
    ...(role === "enclave" ? {} : { readInput: () => own(Buffer.from("typed")) }),
    exists: (name) => write(3, name) && false,
    readFile: (name) => write(3, name) && "ENOENT",
    randomBytes: (count) => own(crypto.randomBytes(count)),
    isEqual: (left, right) => Buffer.from(left).equals(Buffer.from(right)),
    digest: (name, data) => own(crypto.createHash(hash(name)).update(Buffer.from(data)).digest()),
    hmac: (name, key, data) =>
      own(crypto.createHmac(hash(name), Buffer.from(key)).update(Buffer.from(data)).digest()),
  });
  return {
    serve: (tape) => runtime.serve(own(tape)),
    events: () => runtime.events(),
    main() {
      let status;
      while ((status = runtime.main()) === -1) {
        vm.runInContext("", context);
      }
      return status;
    },
  };
}

/** @param {string | Record<string, string>} source the main file after the API's import, or files */
function outlineOf(source) {
  const files = typeof source === "string" ? { "app.js": API + source } : source;
  const read = (name) =>
    Object.hasOwn(files, name) ? new Uint8Array(Buffer.from(files[name])).buffer : null;
  const builder = frontEnd.start({ read });
  const outline = JSON.parse(builder.outline(JSON.stringify({ main: Object.keys(files)[0] })));
  return { outline, emit: (plan) => JSON.parse(builder.emit(JSON.stringify(plan))) };
}

/**
 * Stands in for the planner. A unit is trusted if it uses the API or names a secret variable, and
 * is on both sides if it is data or its name starts with "shared".
 */
function planFor({ units, variables }, mode) {
  const secrets = new Set(units.flatMap((unit) => [...unit.declaredSecret, ...unit.named]));
  const isTrusted = (unit) =>
    mode === "enclosed" ||
    unit.marked + unit.secrets.length + unit.declassifies.length > 0 ||
    unit.reads.some(([id]) => secrets.has(id));
  const names = (id, unit) => unit.reads.some(([read]) => read === id);
  const placed = units.map((unit) => {
    const both =
      unit.kind === "link" ||
      (!isTrusted(unit) && (unit.data || /^shared/i.test(variables[unit.defines[0]]?.name)));
    const enclave = both || isTrusted(unit);
    return {
      unit,
      side: both ? "neutral" : enclave ? "trusted" : "untrusted",
      host: both || !enclave,
      enclave,
    };
  });
  const isNamedOn = (side, id) => placed.some((other) => other[side] && names(id, other.unit));
  const members = (side) => [
    ...new Set(placed.flatMap((one) => (one[side] ? one.unit.members : []))),
  ];
  return {
    mode,
    units: placed.map(({ unit, side, host, enclave }) => {
      const isNamed = unit.defines.some((id) => isNamedOn(host ? "enclave" : "host", id));
      return {
        side,
        host,
        enclave,
        called: unit.kind !== "statement" && host !== enclave && isNamed,
      };
    }),
    variables: variables.map((_, id) => {
      const { unit, host, enclave } =
        placed.find((one) => one.unit.defines.includes(id)) ?? placed[0];
      const home =
        unit.kind !== "statement" || (host && enclave) ? "both" : host ? "host" : "enclave";
      const fetched = home !== "both" && isNamedOn(host ? "enclave" : "host", id);
      return { home, secret: secrets.has(id), fetched, stable: false };
    }),
    hostMembers: members("host"),
    enclaveMembers: members("enclave"),
  };
}

function build(source, mode) {
  const { outline, emit } = outlineOf(source);
  const plan = outline.errors.length > 0 ? null : planFor(outline, mode);
  const isInside = (id) => plan.units[id].enclave && (mode === "split" || mode === "enclosed");
  const faults = outline.units.flatMap((unit, id) => (isInside(id) ? unit.unsupported : []));
  for (const { line, what } of [...outline.errors, ...faults]) {
    throw new Error(`build: line ${line}: ${what}`);
  }
  return { outline, ...emit(plan) };
}

/** Runs bundles. `seen` is all that the host could observe, and `output` what the script printed. */
function runBundles({ host, enclave, whole }, argv) {
  const result = { output: "", errors: "", seen: "" };
  const write = (fd, text) => {
    result.seen += text;
    result[fd === 1 ? "output" : "errors"] += fd === 3 ? "" : text;
    return true;
  };
  const note = (tape) => {
    result.seen += Buffer.from(tape).toString("latin1").replaceAll("\0", "");
    return tape;
  };
  const role = whole === undefined ? "host" : JSON.parse(whole).mode;
  const inside =
    enclave &&
    realm("enclave", enclave, { argv, write, cross: (tape) => outside.serve(note(tape)) });
  const outside = realm(role, whole ?? host, {
    argv,
    write,
    cross: (tape) => note(inside.serve(tape)),
  });
  result.status = outside.main();
  result.events = role === "trace" ? outside.events() : "";
  return result;
}

const run = (source, mode = "split") => runBundles(build(source, mode));

module.exports = { API, build, outlineOf, realm, run, runBundles };
