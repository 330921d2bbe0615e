// Puts one side of a script together: Node's stand-ins, the modules, the tracker and the channel.
"use strict";
const { Modules } = require("./modules.js");
const standIns = require("./node/main.js");

/** @param {Record<string, any>} natives */
function start(natives) {
  /** @type {import("./bundle.js").Bundle} */
  const bundle = JSON.parse(natives.bundle);
  const inside = natives.role === "enclave";
  const tracker = inside || natives.role === "trace" ? require("./track/tracker.js") : null;

  /** @param {string} exit */
  const leave = (exit) => tracker?.leaving(exit);
  /** @param {string} name @returns {(path: string) => unknown} */
  const guarded = (name) => (path) => {
    leave("the name of a file");
    return natives[name](path);
  };
  const askForInput = () => {
    if (bundle.mode !== "split") {
      throw new Error("The enclave has no standard input. Pass the data as an argument.");
    }
    const bytes = peer?.request(["input"], "a request for the standard input");
    if (!(bytes instanceof Uint8Array)) {
      throw new Error("The host sent no bytes for the standard input.");
    }
    return bytes.buffer;
  };
  const node = standIns.create(
    Object.create(null, {
      ...Object.fromEntries(Object.keys(natives).map((name) => [name, { value: natives[name] }])),
      readFile: { value: guarded("readFile") },
      exists: { value: guarded("exists") },
      ...(inside ? { readInput: { value: askForInput } } : {}),
    }),
    {
      inside,
      argv: Array.from(natives.argv),
      script: bundle.modules[0].path,
      write(fd, text) {
        modules.proceed();
        leave("its output");
        natives.write(fd, text);
      },
      exit(status) {
        leave("process.exit");
        modules.exit(status);
      },
    },
  );
  const globals = { ...Object.getOwnPropertyDescriptors(node.globals) };
  globals.global = { value: globalThis, writable: true, configurable: true };
  Object.defineProperties(globalThis, globals);

  // The script's own line must be among the frames, below the runtime's.
  Object.assign(Error, { stackTraceLimit: 20 });
  /** @type {any} */ (Error).captureStackTrace ??= () => {};

  const modules = new Modules(bundle, node, inside);
  const trace = natives.role === "trace" ? require("./outside/trace.js") : null;
  const hooks = tracker?.install(bundle, node, inside);
  const events = trace?.observe(hooks, bundle, modules, natives.write);
  modules.instantiate(hooks);

  /** @type {import("./wire/peer.js").Peer | undefined} */
  let peer;
  const connect = () => {
    const door = inside ? require("./track/door.js") : require("./outside/door.js");
    return new (require("./wire/peer.js").Peer)(bundle, modules, door, natives.cross);
  };
  if (inside || bundle.mode === "split") {
    peer = connect();
  }
  if (inside) {
    require("./track/harden.js").harden();
  }
  return {
    ...(inside
      ? {}
      : require("./outside/process.js").processOf(bundle, modules, node, natives.write)),
    serve: (/** @type {any} */ tape) => (peer ??= connect()).serve(tape),
    events,
  };
}

module.exports = { start };
