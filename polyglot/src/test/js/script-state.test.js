// What a split could get wrong without a word: identities, receivers, and changes to copies.
"use strict";
const assert = require("node:assert/strict");
const test = require("node:test");
const { build, outlineOf, realm, run } = require("./script-fixture.js");

/** Each is what the program prints on Node, and its source. */
const PROGRAMS = {
  "a constant's objects and symbols keep their identity": [
    "true true true 1",
    `const sharedStatus = Object.freeze({ OK: { code: 0 } }), sharedLow = Symbol(), sharedRows = [{}, {}];
     const echo = trusted((value) => [value === sharedStatus.OK, value === sharedLow, sharedRows[1], value]);
     const [isOk, , row, back] = echo(sharedStatus.OK);
     console.log(isOk, back === sharedStatus.OK, echo(sharedLow)[1], sharedRows.indexOf(row));`,
  ],
  "a function gets its receiver on the other side": [
    "6 x!",
    `function area() { return declassify(this.w * secret(2)); } function shout() { return this.name + "!"; }
     const f = trusted(() => ({ name: "x", shout }).shout()); console.log(({ w: 3, area }).area(), f());`,
  ],
  "a function's own fields": [
    "2 3",
    `function count() { count.n = (count.n ?? 0) + 1; secret(1); } function helper() {} helper.scale = 3;
     const scale = trusted(() => helper.scale); count(); count(); console.log(count.n, scale());`,
  ],
  "a proxy's class, base class and JSON": [
    'Safe true true [{"id":1}]',
    `class SharedBase {} class Safe extends SharedBase { #key = secret(1); toJSON() { return { id: 1 }; } }
     const safe = new Safe();
     console.log(safe.constructor.name, safe.constructor === Safe, safe instanceof SharedBase, JSON.stringify([safe]));`,
  ],
  "what a getter computes may be changed": [
    "[ 1, 2 ] 2",
    `class Safe { key = secret(1); n = 2; get list() { return [2, 1]; } }
     const safe = new Safe(); console.log(safe.list.sort(), safe.n);`,
  ],
  "a require after the enclave's last statement": [
    "b",
    `const K = secret("a/b"); const path = require("path");
     function f() { return declassify(path.basename(K)); } console.log(f());`,
  ],
  "an import below its use": [
    "b d",
    {
      "app.mjs": `import { secret, declassify } from "cleave"; console.log(f(), basename("c/d"));
        function f() { return declassify(basename(secret("a/b"))); } import { basename } from "path";`,
    },
  ],
  "the standard input, read inside": [
    "TYPED",
    `function main() { secret(1); console.log(require("fs").readFileSync(0, "utf8").toUpperCase()); } main();`,
  ],
  "calls as TypeScript writes them": [
    "1",
    {
      "app.js": `const c = require("cleave"); const K = (0, c.secret)(1); console.log((0, c.declassify)(K));`,
    },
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

const LOST = [
  [
    "class Cart { key = secret(1); items = []; size() { return this.items.length; } } const cart = new Cart(); cart.items.push(cart.size()); console.log(cart.size());",
    /field items was changed/,
  ],
  [
    "class Report { lines = []; print() {} } const fill = trusted((report) => { report.lines.push(1); }); fill(new Report());",
    /field lines was changed/,
  ],
  [
    "class Report { lines = []; print() {} } function fill(report) { report.lines.push(secret(1)); } fill(new Report());",
    /a secret would leave the enclave through a field/,
  ],
  [
    "const sharedRate = { n: 1 }; const get = trusted(() => sharedRate.n); [sharedRate][0].n = 2; console.log(get());",
    /app.js:1: sharedRate was changed through another name/,
  ],
  [
    "const sharedRate = { n: 1 }; const set = trusted(() => { [sharedRate][0].n = 2; }); set(); console.log(sharedRate);",
    /app.js:1: sharedRate was changed through another name/,
  ],
];

test("a change that the other side would not see is refused", () => {
  for (const [source, cause] of LOST) {
    const { output, errors } = run(source);
    assert.match(errors, cause);
    assert.equal(output, "");
  }
});

/** The names that a program's last unit writes. */
function writesOf(source) {
  const { units, variables } = outlineOf(source).outline;
  return units.at(-1).writes.map(([id]) => variables[id].name);
}

test("an outline finds changes through helpers", () => {
  for (const source of [
    "function bump(row) { row.n++; } data.forEach(bump);",
    "function fill(row) { row.fill(1); } function all(grid) { for (const row of grid) fill(row); } all(data);",
    "function order({ list }) { list.sort(); } order(data);",
    "const users = () => data.users; users().push(1);",
    "const list = data.list; list.push(1);",
    'Buffer.from("a").copy(data);',
    "secret(data.pin);",
  ]) {
    assert.ok(writesOf(`const data = []; ${source}`).includes("data"), source);
  }
  assert.deepEqual(
    writesOf(
      "const data = []; function size(list) { return size(list.slice().sort()); } size(data);",
    ),
    [],
  );
});

test("a class that changes its static fields is given one home", () => {
  assert.deepEqual(writesOf("class A { static n = 0; constructor() { A.n++; } }"), [
    "the fields of A",
  ]);
  assert.deepEqual(writesOf("class A { static n = 0; get() { return A.n; } }"), []);
});

test("the enclave may not use a global that the host assigns", () => {
  for (const [change, use, name] of [
    ["globalThis.RATE = 3", "RATE", "RATE"],
    ["Array.prototype.sum = () => 0", "[].sum()", "Array.prototype.sum"],
    ["console.log = () => {}", "console.log(1)", "console.log"],
    ['process.env.MODE = "a"', "process.env.MODE", "process.env.MODE"],
  ]) {
    const source = `${change};\nconst f = trusted(() => ${use});`;
    assert.throws(() => run(source), new RegExp(`line 2: ${name} is assigned elsewhere`));
  }
});

test("the keys in a secret literal are hidden from a report", () => {
  const [{ text, hidden }] = outlineOf("secret({ alice: bob });").outline.files;
  assert.deepEqual(
    hidden.map(([start, end, kind]) => [text.slice(start, end), kind]),
    [["alice", "secret"]],
  );
});

test("a script that Java calls has no standard input, and says so", () => {
  const { enclave } = build('exports.f = () => require("fs").readFileSync(0);', "enclosed");
  const text = (word) => [7, word.length, 0, 0, 0, ...Buffer.from(word, "utf16le")];
  const request = Uint8Array.of(9, 3, 0, 0, 0, ...text("export"), ...text("f"), 9, 0, 0, 0, 0);
  const reply = realm("enclave", enclave, { write() {} }).serve(request);
  assert.match(Buffer.from(reply).toString("latin1").replaceAll("\0", ""), /has no standard input/);
});
