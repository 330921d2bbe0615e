// Whole programs: how modules are linked, what crosses, and what a build refuses.
"use strict";
const assert = require("node:assert/strict");
const test = require("node:test");
const { API, build, outlineOf, run } = require("./script-fixture.js");

const ES_API = 'import { secret, declassify } from "cleave"; ';

/** Each is what the program prints on Node, and its source. */
const PROGRAMS = {
  "exports by name, as a list, and as one value": [
    "1 2 3 4 5 [ 'a', 'b' ]",
    {
      "app.js": `const { a, b: bee } = require("./list"), named = require("./lib/named.js");
        const One = require("./one"), d = require("./lib/named").d;
        console.log(a(), bee, named.c(), d, new One().e(), Object.keys(require("./list")));`,
      "list.js": `${API}const K = secret(1); module.exports = { a() { return declassify(K); }, b: 2 };`,
      "lib/named.js": `const cleave = require("cleave"); const K = cleave.secret(3);
        exports.c = () => cleave.declassify(K); module.exports.d = exports.c() + 1;`,
      "one/index.js": `${API}module.exports = class { #k = secret(5); e() { return declassify(this.#k); } };`,
    },
  ],
  "an export that changes": [
    "0 2 0",
    {
      "app.js": `const lib = require("./lib"); const { count, copy } = require("./lib");
        lib.bump(); lib.count++; console.log(count, lib.count, copy);`,
      "lib.js": `let n = 0; exports.count = 0; exports.copy = n; exports.bump = () => { exports.count++; n++; };`,
    },
  ],
  "modules in a cycle": [
    "b a 7",
    {
      "app.js": `const a = require("./a"); console.log(a.viaB(), a.name(), a.key());`,
      "a.js": `${API}const b = require("./b"); const K = secret(7);
        exports.name = () => "a"; exports.viaB = () => b.name(); exports.key = () => b.key() && declassify(K);`,
      "b.js": `${API}const a = require("./a"); const K = secret(1);
        exports.name = () => a.name() && "b"; exports.key = () => declassify(K);`,
    },
  ],
  "ES modules, with live bindings, stars, JSON and CommonJS": [
    "2 anonymous 9 3 4 a/b",
    {
      "app.mjs": `import run, { count, bump, inner } from "./all.mjs"; import data from "./d.json" with { type: "json" };
        import { three } from "./c.cjs"; import whole, { four } from "./w.cjs"; import { join } from "node:path";
        bump(); inner.bump(); console.log(count, run(), data.n, three(), whole.four && four, join("a", "b"));`,
      "all.mjs": `export * from "./inner.mjs"; export * as inner from "./inner.mjs"; export { default } from "./inner.mjs";`,
      "inner.mjs": `${ES_API}export let count = 0; export function bump() { count++; }
        export default function () { return declassify(secret("anonymous")); }`,
      "d.json": '\ufeff{"n": 9}',
      "c.cjs": "exports.three = () => 3;",
      "w.cjs": "Object.assign(exports, {}); exports.four = 4;",
    },
  ],
  "a package, which runs on both sides": [
    "007 xxa true",
    {
      "app.js": `${API}const pad = require("pad"); const { twice } = require("@s/kit/twice"); const K = secret(7);
        function f() { return declassify(pad(K, 3, 0)); }
        console.log(f(), pad("a", 3, "x"), twice(1) === 2);`,
      "node_modules/pad/package.json": '{"main": "lib/pad"}',
      "node_modules/pad/lib/pad.js": `(function (root, make) { if (typeof module === "object") module.exports = make(); else root.pad = make(); })(this, function () {
          try { require("optional"); } catch {} async function unused() {}
          return function (text, size, fill) { text += ""; while (text.length < size) text = fill + text; return text; }; });`,
      "node_modules/@s/kit/package.json":
        '{"exports": {"./*": {"import": "./no.mjs", "require": "./lib/*.js"}}}',
      "node_modules/@s/kit/lib/twice.js": "exports.twice = (x) => 2 * x;",
    },
  ],
  "a shebang, CRLF, no semicolons and a main block": [
    "main é 1",
    {
      "app.js": `#!/usr/bin/env node\r\n${API}\r\nconst K = secret(1) // note\r\nconst lib = require("./lib")\r\nlib.f\r\nrequire("./lib").f()\r\nif (require.main === module) {\r\n const n = declassify(K)\r\n console.log("main é", n)\r\n}`,
      "lib.js": 'exports.f = () => {}\nif (require.main === module) { console.log("no") }',
    },
  ],
  "a function that is called before its line": [
    "4",
    "console.log(f()); function f() { return declassify(secret(4)); }",
  ],
  "a class made of a function and its prototype": [
    "5 true 1",
    `function Safe(n) { this.key = secret(n); }
     Safe.prototype.open = function () { return declassify(this.key); };
     Safe.version = 1;
     const safe = new Safe(5); console.log(safe.open(), safe instanceof Safe, Safe.version);`,
  ],
  "static members, and one proxy for one object": [
    "true true 2 3 Safe",
    `class Safe { static made = 0; static make() { Safe.made++; return new Safe(); } key = secret(1); n = 1; self() { return this; } has(other) { return other === this; } }
     const safe = Safe.make(); Safe.make(); safe.n += 2;
     console.log(safe.self() === safe, safe.has(safe), Safe.made, safe.n, Safe.name);`,
  ],
  "instances and exceptions of classes that both sides have": [
    "SharedPoint { x: 2 } 4 true Denied 403",
    `class SharedPoint { constructor(x) { this.x = x; } twice() { return 2 * this.x; } }
     class Denied extends Error { constructor(code) { super("no"); this.name = "Denied"; this.code = code; } }
     const move = trusted((point) => { point.x++; throw new Denied(403); });
     const point = new SharedPoint(1);
     try { move(point); } catch (e) { console.log(point, point.twice(), e instanceof Denied, e.name, e.code); }`,
  ],
  "arguments that change, and one that only becomes secret": [
    "true { a: [ 1, 2 ], c: Map(1) { 1 => 2 } } Uint8Array(1) [ 9 ] true",
    `const change = trusted((o, bytes) => { o.a.sort(); delete o.b; o.c.set(1, 2); bytes[0] = 9; return o; });
     function keep(list) { secret(list); }
     const a = [2, 1], o = { a, b: 1, c: new Map() }, bytes = new Uint8Array(1), list = [1];
     keep(list); console.log(change(o, bytes) === o, o, bytes, o.a === a);`,
  ],
  "a trusted function that comes home as a value": [
    "3",
    `function add(x) { return x + secret(1); } const apply = trusted((f) => declassify(f(secret(2)))); console.log(apply(add));`,
  ],
  "a table of functions": [
    "6 4",
    `const K = secret(3); const ops = { twice: (x) => 2 * x }; const api = { get: () => declassify(ops.twice(K)) };
     console.log(api.get(), ops.twice(2));`,
  ],
  "a host's object, which the enclave may list and search": [
    '{"a":1,"b":[2]} true false 1',
    `class Row { a = 1; b = [2]; m() {} }
     const f = trusted((row, name) => [JSON.stringify({ ...row }), name in row, "c" in row, row[name]].join(" "));
     console.log(f(new Row(), "a"));`,
  ],
  "async code that holds an object with a secret": [
    "opened",
    `class Safe { key = secret(1); open() { return "opened"; } } function make() { return trusted(new Safe()); }
     async function main() { const safe = make(); console.log(safe.open()); } main();`,
  ],
  "promises and timers on the host": [
    "1\n2\n3",
    `const K = secret(2); function get() { return declassify(K); }
     (async () => { await null; console.log(get()); setTimeout(() => console.log(get() + 1), 5); })(); console.log(1);`,
  ],
};

for (const [name, [expected, source]] of Object.entries(PROGRAMS)) {
  test(name, () => {
    for (const mode of ["split", "trace", "plain"]) {
      const { output, errors } = run(source, mode);
      assert.deepEqual([mode, errors, output], [mode, "", `${expected}\n`]);
    }
  });
}

test("the host's bundle has nothing of the enclave's units, and no comments", () => {
  const { host, enclave } = build(
    `/* CANARY */ const K = secret("CANARY"), n = 1;
     function f(a = "CANARY") { return K["CANARY"] ? n : declassify(/CANARY/.test({ CANARY: a })); }
     class Safe { static "CANARY" = secret(1); #CANARY; }
     console.log(f(/* CANARY */), new Safe()); // CANARY`,
    "split",
  );
  assert.doesNotMatch(host, /CANARY/);
  assert.match(enclave, /CANARY/);
});

test("a leak names its line, fails the call although it is caught, and spares later calls", () => {
  const { output, errors, status } = run(`const K = secret("CANARY");
    function f(leaks) { try { if (leaks)
      console.log(K); } catch {} return "fine"; }
    try { f(true); } catch (error) { console.log(error instanceof LeakError); }
    console.log(f(false)); f(true);`);
  assert.equal(output, "true\nfine\n");
  assert.match(
    errors,
    /^LeakError: app.js:3: a secret would leave the enclave through console.log\./,
  );
  assert.equal(status, 1);
});

test("an engine's error about a secret crosses with its class and line only", () => {
  const { output } = run(`const K = secret("CANARY"); function f() {
    return "x" in K; } function g() {
    return JSON.parse(K); }
    for (const h of [f, g]) try { h(); } catch (error) { console.log(String(error)); }`);
  assert.match(output, /^TypeError: app.js:2: .*withheld.*\nSyntaxError: app.js:3: .*withheld/);
});

test("a secret name of a file is stopped", () => {
  const { errors, seen } = run(`const K = secret("CANARY"); require("fs").existsSync(K);`);
  assert.match(errors, /through the name of a file/);
  assert.doesNotMatch(seen, /CANARY/);
});

test("the host can print the enclave's object, but not list its members", () => {
  const { output, errors } = run(
    "class Safe { key = secret(1); } console.log([new Safe()]); Object.keys(new Safe());",
  );
  assert.equal(output, "[ [Safe on the other side of the enclave's wall] ]\n");
  assert.match(errors, /^TypeError: Cannot list the members of/);
});

test("a function's source is not shown inside", () => {
  assert.doesNotMatch(
    run(`function f() { secret("CANARY"); return String(f); } console.log(f());`).seen,
    /CANARY/,
  );
});

test("a change to a copy of the other side's variable is refused by name", () => {
  const source = `const list = [1]; const same = (x) => x; const f = trusted(() => { [list][0].push(2); }); f();`;
  assert.match(run(source).errors, /app.js:1: list was changed on the side that has only a copy/);
});

test("an exit in a callback ends both sides", () => {
  const { output, status } = run(`const f = trusted((back) => back());
    try { f(() => process.exit(4)); } finally { console.log("no"); }`);
  assert.deepEqual([output, status], ["", 4]);
});

const REFUSED = [
  ["const a = ;", /syntax error: unexpected token/],
  ['const a = "CANARY\n";', /^there is a syntax error: unterminated string constant$/],
  ["const a = /CANARY(/;", /^there is a syntax error: invalid regular expression$/],
  ['require("http");', /module http is not available/],
  ['require("./missing");', /module .\/missing is not available/],
  ['require("./addon.node");', /native extension/],
  ["require(process.argv[2]);", /computed name/],
  ['require("fs").watch("a");', /fs.watch is not available/],
  ["console.table([]);", /console.table is not available/],
  ['new URL("a");', /URL is not available/],
  ['import("./a.js");', /import\(\)/],
  ["[1].map(secret);", /secret is used as a value/],
  ["trusted(async () => {});", /async function/],
  ['trusted(() => eval("1"));', /eval cannot be tracked/],
  ['trusted(() => Function("1"));', /Function cannot be tracked/],
  ["trusted(() => { with ({}) {} });", /with statement/],
  ["trusted(() => setTimeout(() => {}));", /setTimeout works only on the host/],
  [
    'const { writeFileSync } = require("fs"); trusted(() => writeFileSync());',
    /fs.writeFileSync works only/,
  ],
  ["trusted(() => { total = 1; });", /global variable/],
  ["trusted(() => { Array.prototype.sum = 1; });", /builtin Array is changed/],
];

test("a build names each construct that it refuses, and its line", () => {
  for (const [source, cause] of REFUSED) {
    const { errors, units } = outlineOf(`\n${source}`).outline;
    const [fault] = [...errors, ...units.flatMap((unit) => unit.unsupported)];
    assert.match(fault?.what ?? source, cause);
    assert.equal(fault.line, 2);
  }
  assert.match(outlineOf({ "a.mjs": "await 1;" }).outline.errors[0].what, /await/);
  assert.match(
    outlineOf({ "a.mjs": 'import { x } from "./b.mjs";', "b.mjs": "" }).outline.errors[0].what,
    /does not export x/,
  );
});

test("an outline finds changes through aliases, and hides literals", () => {
  const source = `const rows = [[1]], other = []; function f(list) { for (const row of rows) row[0] = 2; other.slice().sort(); list.push(secret("a")); }`;
  const { units, variables, files } = outlineOf(source).outline;
  const unit = units.at(-1);
  assert.deepEqual(
    unit.writes.map(([id]) => variables[id].name),
    ["rows"],
  );
  assert.deepEqual(unit.functions[0].changes, [0]);
  const hidden = files[0].hidden.map(
    ([start, end, kind]) => `${files[0].text.slice(start, end)} ${kind}`,
  );
  assert.deepEqual(hidden, ["1 literal", "0 literal", "2 literal", '"a" secret']);
});

test("a trace tells who touches, receives, holds and leaks a secret, and withholds nothing", () => {
  const source = `const box = {};
    function fill(into) { into.key = secret("CANARY"); }
    function size(text) { return text.length; }
    function first(holder) { return holder.key[0]; }
    function peek() { return box.key; }
    function show() { console.log(peek()); }
    function idle() { return 1; }
    fill(box); size(peek()); first(box); idle(); show(); throw new Error("end");`;
  const { units, variables } = build(source, "trace").outline;
  const { events, output, errors } = run(source, "trace");
  const named = events
    .trim()
    .split("\n")
    .map((event) => {
      const [kind, id, line] = event.split(" ");
      return `${kind} ${(kind === "holds" ? variables : units)[id].name} ${line}`;
    });
  assert.deepEqual(named, [
    ...["touches peek 5", "touches show 6", "touches  8", "touches  8"],
    ...["receives size 3", "receives first 4", "holds box 1", "leaks show 6"],
  ]);
  assert.equal(output, "CANARY\n");
  assert.match(errors, /^warning: app.js:6: a secret would leave/);
});
