// What the stand-ins provide, as plain lists, so that a build can name what a script may not use.
"use strict";

/** @param {string} text */
const words = (text) => text.trim().split(/\s+/);

const assertions = words(`
  AssertionError deepEqual deepStrictEqual doesNotMatch doesNotThrow equal fail match notDeepEqual
  notDeepStrictEqual notEqual notStrictEqual ok strict strictEqual throws`);

/** @type {Record<string, string[]>} */
const members = {
  assert: assertions,
  "assert/strict": assertions,
  buffer: ["Buffer"],
  crypto: words("createHash createHmac randomBytes randomUUID timingSafeEqual"),
  fs: words("appendFileSync existsSync readFileSync writeFileSync"),
  path: words(`
    basename delimiter dirname extname isAbsolute join normalize parse posix relative resolve sep`),
  perf_hooks: ["performance"],
  process: words("argv cwd env exit exitCode hrtime nextTick platform stderr stdout uptime"),
  util: words("TextDecoder TextEncoder format inspect isDeepStrictEqual promisify"),
};

/** These write files, or keep a script's value for later. */
const hostOnly = words(`
  fs.appendFileSync fs.writeFileSync process.exitCode process.nextTick
  console.count console.countReset console.time console.timeEnd console.timeLog
  clearImmediate clearInterval clearTimeout queueMicrotask setImmediate setInterval setTimeout`);

/** Node's globals, and members of them, that have no stand-in. */
const missing = words(`
  AbortController AbortSignal Blob BroadcastChannel Event EventTarget FormData Headers MessageChannel
  ReadableStream Request Response URL URLSearchParams WebAssembly WritableStream crypto fetch
  console.clear console.groupCollapsed console.table console.trace
  process.chdir process.cpuUsage process.emitWarning process.kill process.memoryUsage process.on
  process.once process.stdin`);

module.exports = { available: Object.keys(members), members, hostOnly, missing };
