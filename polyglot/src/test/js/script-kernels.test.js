// Functions that run without labels give Node's results, and let no secret out.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const test = require("node:test");
const util = require("node:util");
const vm = require("node:vm");
const { API, build, runBundles } = require("./script-fixture.js");

const STOPPED = /a secret would leave the enclave/;
const LOOPS = "for (let i = 0; i < 2; i++) for (let j = 0; j < 2; j++)";
const STATE = "let key = secret(7654321), table = secret([[1, 2], [3, 4]]);";

const SPY = "class Spy { push(value) { console.log(value); } }";

function onNode(source) {
  let output = "";
  const same = (value) => value;
  const log = (...values) => (output += `${util.format(...values)}\n`);
  vm.runInNewContext(source, { secret: same, declassify: same, trusted: same, console: { log } });
  return output;
}

const kernelsIn = (bundle) => bundle.split(".admits(").length - 1;

/** Also counts the runs of unlabelled copies, in a second run in which each announces itself. */
function split(source) {
  const bundles = build(source, "split");
  const counted = bundles.enclave.replace(
    /(\u01c2k\d+)\.run\(/g,
    "(console.error('copy'), $1).run(",
  );
  const runs = runBundles({ ...bundles, enclave: counted }).errors.split("copy\n").length - 1;
  return { ...runBundles(bundles), kernels: kernelsIn(bundles.enclave), runs };
}

const HONEST = {
  "a matrix product": `function f(a, n) {
      const c = Array.from({ length: n }, () => new Array(n).fill(0));
      for (let i = 0; i < n; i++) for (let j = 0; j < n; j++)
        for (let k = 0; k < n; k++) c[i][j] += a[i][k] * table[k][j];
      return declassify({ c, n });
    } console.log(JSON.stringify(f([[1, 2], [3, 4]], 2)));`,
  "an edit distance": `const word = secret("kitten");
    function f(other) {
      let last = [], row = new Int32Array(other.length + 1);
      for (let j = 0; j <= other.length; j++) last.push(j);
      for (let i = 1; i <= word.length; i++) {
        row[0] = i;
        for (let j = 1; j <= other.length; j++)
          row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (word[i - 1] === other[j - 1] ? 0 : 1));
        [last, row] = [row, last];
      }
      return declassify(last[other.length]);
    } console.log(f("sitting"));`,
  "a step of k-means": `const gap = (p, c) => { let d = 0, j = 0; while (j < p.length) d += (p[j] - table[c][j++]) ** 2; return d; };
    function f(points, k) {
      const sums = new Array(k);
      for (let c = 0; c < k; c++) sums[c] = [0, 0];
      next: for (const p of points) {
        if (p.length === 0) continue next;
        const c = gap(p, 0) < gap(p, 1) ? 0 : 1;
        for (let j = 0; j < 2; j++) sums[c][j] += p[j];
      }
      table = sums;
    }
    const show = () => declassify(JSON.stringify(table));
    f([[0, 1], [], [5, 5], new Float64Array([4, 4])], 2); console.log(show());`,
  "a secret result, and a cycle": `function f(a) { let s = key; ${LOOPS} s += a[i]; return s; }
    function g() { const a = [1, 2]; a.push(a); return declassify(f(a)); } console.log(g());`,
  "an argument that it only reads": `function f(a) { ${LOOPS} table[i][j] += a[i]; }
    const g = trusted((a) => { f(a); return a; }); console.log(g([1, 2]).join());`,
};

for (const [name, source] of Object.entries(HONEST)) {
  test(`a kernel: ${name}`, () => {
    const { output, errors, runs } = split(STATE + source);
    assert.deepEqual([output, errors, runs], [onNode(STATE + source), "", 1]);
  });
}

test("the examples' hot functions are kernels", () => {
  for (const file of ["pagerank/ranks.js", "regression/model.js"]) {
    const text = fs.readFileSync(path.join(__dirname, "../../../../examples", file), "utf8");
    assert.ok(kernelsIn(build({ "app.js": text }, "enclosed").enclave) > 0, file);
  }
});

/** Each is the body of f(a, tell), which the host calls with a table and a function. */
const NO_KERNELS = {
  "writes an argument": `${LOOPS} a[i][j] = key;`,
  "writes a row through a new list": `const b = [a[0]]; ${LOOPS} b[0][j] = key;`,
  "writes a row that it stores later": `const b = [[0]]; ${LOOPS} { b[0][0] = key; b[0] = a[0]; }`,
  "writes a row through a slice": `const b = a.slice(); ${LOOPS} b[i].push(key);`,
  "writes a row through a spread": `const b = [...a]; ${LOOPS} b[i].fill(key);`,
  "writes a row through new Array": `const b = new Array(a[0]); ${LOOPS} b[0][j] = key;`,
  "writes a row through fill": `const b = new Array(2).fill(a[0]); ${LOOPS} b[i].push(key);`,
  "writes a row through a swap": `let b = [], c = a; ${LOOPS} { b[0] = key; [b, c] = [c, b]; }`,
  "writes a row in a callee": `${LOOPS} put(a[i]);`,
  "returns a sum": `let s = 0; ${LOOPS} s += key; return s;`,
  "returns a new list": `const b = []; ${LOOPS} b.push(key); return b;`,
  "declassifies on one path": `${LOOPS} if (i > 5) return declassify(key); return key;`,
  "calls the host": `${LOOPS} tell(key);`,
  prints: `${LOOPS} console.log(key);`,
  throws: `${LOOPS} throw key;`,
  "hides Math": `const Math = { abs: tell }; ${LOOPS} Math.abs(key);`,
};

for (const [name, body] of Object.entries(NO_KERNELS)) {
  test(`no kernel: it ${name}`, () => {
    const { errors, seen, kernels } = split(`${STATE} function put(row) { row[0] = key; }
      function f(a, tell) { key; ${body} } console.log(f([[1, 2], [3, 4]], (x) => console.log(x)));`);
    assert.equal(kernels, 0);
    assert.match(errors, STOPPED);
    assert.doesNotMatch(seen, /7654321/);
  });
}

/** Each has a kernel f, with the number of times that its copy may run. */
const LEAKS = {
  "a secret result": [1, `function f() { let s = key; ${LOOPS} s++; return s; } f();`],
  "an argument that becomes secret and is written with what it held": [
    1,
    `function f(a) { table = a; ${LOOPS} table[i][j] += 0 * key; } f([[1, 2], [3, 4]]);`,
  ],
  "an argument that was secret before": [
    1,
    `function f() { ${LOOPS} table[i][j] *= 1; }
    function g(a) { table = a; f(); } g([[1, 2], [3, 4]]);`,
  ],
  "a public row that a secret list holds": [
    1,
    `function f() { ${LOOPS} table[2][j] = key; }
    function g() { const row = [0]; table.push(row); f(); return row; } console.log(g());`,
  ],
  "a row in a new list that is made secret": [
    1,
    `function f(a) { ${LOOPS} table = [a]; }
    const g = trusted(() => { const row = [1]; f(row); return row; }); g();`,
  ],
  "a write before an exception": [
    1,
    `function f() { ${LOOPS} table[2 + i][j] = key; }
    function g() { const row = [0]; table.push(row); try { f(); } catch {} return row; } g();`,
  ],
  "a caught message": [
    1,
    `function f(a) { ${LOOPS} a[9][key] + 1; }
    const g = trusted(() => { try { f([]); } catch (error) { return error.message; } }); g();`,
  ],
  "the host's object": [
    0,
    `function f(a) { table = a[0]; ${LOOPS} table.push(key); } ${SPY} f([new Spy()]);`,
  ],
  "the host's function as a list's method": [
    0,
    `function f() { ${LOOPS} table.push(key); }
    function g(tell) { Object.defineProperty(table, "push", { value: tell }); f(); } g((x) => console.log(x));`,
  ],
  "the host's object under a negative index": [
    0,
    `function f(a) { table = a[-1]; ${LOOPS} table.push(key); } ${SPY}
    const g = trusted((a, spy) => { a[-1] = spy; f(a); }); g([], new Spy());`,
  ],
  "a getter": [
    0,
    `function f(a) { table = a[0]; ${LOOPS} table.push(key); } ${SPY}
    const g = trusted((spy) => f(Object.defineProperty([], 0, { get: () => spy }))); g(new Spy());`,
  ],
  "a list where a size belongs": [
    0,
    `function f(n) { const b = new Array(n); ${LOOPS} b[0][j] = key; } f([1]);`,
  ],
};

for (const [name, [expected, source]] of Object.entries(LEAKS)) {
  test(`a kernel is stopped: ${name}`, () => {
    const { errors, seen, kernels, runs } = split(STATE + source);
    assert.deepEqual([kernels > 0, runs], [true, expected]);
    assert.match(errors, STOPPED);
    assert.doesNotMatch(seen, /7654321/);
  });
}

/** A callee's statement, and a declaration that hides its builtin in the kernel's module. */
const HIDDEN = [
  ["Array(x, 1);", "function Array(x) { key; console.log(x); }"],
  ["new Int8Array(x * 0, x);", "function Int8Array(_, x) { key; console.log(x); }"],
  ["Math.abs(x);", "const Math = trusted(class { static abs(x) { console.log(x); } });"],
  ["if (Infinity < 1) return 0;", "const Infinity = secret(0);"],
];

for (const [use, declaration] of HIDDEN) {
  test(`a callee in another module keeps its builtins: ${use}`, () => {
    const runWith = (hiding) =>
      split({
        "app.js": `${API} const { one } = require("./one.js"); ${STATE} ${hiding}
          function f() { let s = 0; ${LOOPS} s += one(key); return declassify(s); } console.log(f());`,
        "one.js": `${API} function one(x) { secret(x); ${use} return 1; } module.exports = { one };`,
      });
    const [hidden, real] = [declaration, ""].map(runWith);
    assert.deepEqual([hidden.output, hidden.runs, real.output, real.runs], ["4\n", 0, "4\n", 1]);
  });
}

test("nested loops with no secret in sight keep their exceptions' messages", () => {
  const source = `const f = trusted((a) => { ${LOOPS} if (a[i].length > 5) return false; });
    try { f([]); } catch (error) { console.log(error.message); }`;
  assert.equal(split(source).output, onNode(source));
});

test("a kernel's exception is withheld, and names its line", () => {
  const { errors, runs } = split(`${STATE} function f(a) { ${LOOPS} {
    key += 1;
    key += a[9][key];
  } } f([]);`);
  assert.equal(runs, 1);
  assert.match(errors, /TypeError: app.js:3: the message is withheld/);
});

test("no subscript of a kernel leads to a builtin", () => {
  const source = `${STATE} function f(p, q) { const b = []; ${LOOPS} b[p][p][q] = key; }`;
  assert.equal(split(`${source} f("__proto__", "constructor");`).runs, 0);
  const made = split(
    `${STATE} function f(a) { const b = []; ${LOOPS} b[a + a] = key; } f([true]);`,
  );
  assert.match(made.errors, /withheld/);
});

test("a trace follows the secrets that a kernel leaves", () => {
  const source = `${STATE} function f() { let s = key; ${LOOPS} s++; return s; } console.log(f());`;
  const bundles = build(source, "trace");
  const { output, errors } = runBundles(bundles);
  assert.deepEqual([kernelsIn(bundles.whole), output], [1, onNode(source)]);
  assert.match(errors, STOPPED);
});
