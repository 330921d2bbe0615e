"use strict";
const assert = require("node:assert");
const crypto = require("node:crypto");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const test = require("node:test");
const names = require("../../main/js/runtime/node/names.js");
const { outcome, seeded, standIns } = require("./node-fixture.js");

const { modules: ours, globals } = standIns();
const same = assert.deepStrictEqual;

test("the lists of names are what the modules have, on both sides", () => {
  for (const inside of [false, true]) {
    const { modules } = standIns({ inside });
    same(Object.keys(modules).sort(), [...names.available].sort());
    for (const name of names.available) {
      same(Object.keys(modules[name]).sort(), [...names.members[name]].sort());
    }
  }
});

test("what only the host has throws inside", () => {
  const inside = standIns({ inside: true });
  const scope = { ...inside.globals, fs: inside.modules.fs };
  for (const name of names.hostOnly.filter((each) => each !== "process.exitCode")) {
    const member = name.split(".").reduce((owner, key) => owner[key], scope);
    assert.throws(member, { message: new RegExp(`^${name} is not available in the enclave`) });
  }
  assert.throws(() => (scope.process.exitCode = 1), /process.exitCode is not available/);
});

test("buffers encode and decode as on Node", () => {
  const { below, pick, some } = seeded(4);
  for (let round = 0; round < 1000; round++) {
    const encoding = pick(["utf8", "hex", "base64", "base64url", "latin1", "ascii", "utf16le"]);
    const bytes = some(12, () => below(256));
    const text = Buffer.from(bytes).toString(encoding);
    same(globals.Buffer.from(bytes).toString(encoding), text);
    same([...globals.Buffer.from(text, encoding)], [...Buffer.from(text, encoding)]);
  }
  same(globals.atob(globals.btoa("\xff!")), "\xff!");
  assert.throws(() => globals.btoa("漢"), { name: "InvalidCharacterError" });
});

test("buffers' methods work as on Node", () => {
  const numbers = Object.getOwnPropertyNames(globals.Buffer.prototype).filter((name) =>
    /^write./.test(name),
  );
  const uses = [
    (B) => B.concat([B.from("ab"), Uint8Array.of(1, 2)], 3),
    (B) => B.alloc(5, "ab").fill("ff", 3, "hex"),
    (B) => B.alloc(-1),
    (B) => B.from(7),
    (B) => B.from("abc", "rot13"),
    (B) => B.from("12zz34", "hex"),
    (B) => B.from(JSON.parse(JSON.stringify(B.from("json")))),
    (B) => [
      B.byteLength("é漢"),
      B.isBuffer(new Uint8Array(1)),
      B.from("abc").toString("hex", 1, 2),
    ],
    (B) => ["b", "ab", "a", "", "abc"].map((text) => B.from(text).compare(B.from("ab"))),
    (B, b = B.from("abcabc")) => [b.indexOf("c", -2), b.lastIndexOf(97), b.includes(B.from("ca"))],
    (B, b = B.from("abcd")) => [b.slice(1, 3).fill(0), b],
    (B, b = B.alloc(4)) => [b.write("a漢", 1), b.write("ff", "hex"), b],
    (B, b = B.alloc(4)) => [B.from("abcdef").copy(b, 1, 2), b],
    ...numbers.flatMap((name) =>
      [100, -100, 255, 70000, 2 ** 32].map((value) => (B, b = B.alloc(10).subarray(1)) => [
        b[name](name.includes("Big") ? BigInt(value) : value, 1),
        String(b[name.replace("write", "read")](1)),
        b,
      ]),
    ),
    (B) => B.alloc(8).subarray(0, 4).readUInt32LE(1),
  ];
  for (const use of uses) {
    const [actual, expected] = [globals.Buffer, Buffer].map((B) => outcome(() => use(B)));
    same(JSON.stringify(actual), JSON.stringify(expected), String(use));
  }
});

test("hashes and HMACs are Node's", () => {
  for (const name of ["md5", "sha1", "SHA256", "sha-384", "sha512", "sha3-256"]) {
    for (const make of [(c) => c.createHash(name), (c) => c.createHmac(name, "key")]) {
      const digest = (c) => make(c).update("é").update(Uint16Array.of(1, 2).subarray(1)).digest();
      same(digest(ours.crypto).toString("hex"), digest(crypto).toString("hex"));
    }
  }
  const hash = ours.crypto.createHash("sha256").update("a");
  same(hash.copy().digest("hex"), hash.digest("hex"));
  assert.throws(() => hash.update("b"), { code: "ERR_CRYPTO_HASH_FINALIZED" });
  assert.throws(() => ours.crypto.createHash("crc32"), /not supported/);
  assert.match(ours.crypto.randomUUID(), /^\w{8}-\w{4}-4\w{3}-[89ab]\w{3}-\w{12}$/);
  same(ours.crypto.timingSafeEqual(Uint8Array.of(1), Uint8Array.of(2)), false);
  same(ours.crypto.timingSafeEqual(Uint8Array.of(1), Uint8Array.of(0, 1).subarray(1)), true);
  assert.throws(() => ours.crypto.timingSafeEqual(Uint8Array.of(1), Uint8Array.of()), RangeError);
});

test("paths work as on Node", () => {
  const { pick, some } = seeded(5);
  const steps = ["a", "b.txt", ".", "..", ".rc", "c.tar.gz"];
  const random = () => pick(["", "/"]) + some(4, () => pick(steps)).join("/") + pick(["", "/"]);
  for (let round = 0; round < 1000; round++) {
    const [one, other] = [random(), random()];
    for (const name of ["basename", "dirname", "extname", "isAbsolute", "normalize"]) {
      same(ours.path[name](one), path[name](one), `${name} ${one}`);
    }
    for (const name of ["join", "resolve", "relative"]) {
      same(ours.path[name](one, other), path[name](one, other), `${name} ${one} ${other}`);
    }
  }
  same(ours.path.parse("/a/b.tar.gz"), path.parse("/a/b.tar.gz"));
});

test("files are written, appended to and read", (context) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "cleave-"));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  const file = path.join(folder, "notes");
  same(ours.fs.existsSync(file), false);
  assert.throws(() => ours.fs.readFileSync(file), {
    code: "ENOENT",
    message: `ENOENT: no such file or directory, open '${file}'`,
  });
  ours.fs.writeFileSync(file, "é");
  ours.fs.appendFileSync(file, "21", "hex");
  same(ours.fs.readFileSync(file, { encoding: "utf8" }), "é!");
  assert.throws(() => ours.fs.writeFileSync(file, "", { flag: "wx" }), TypeError);
  same(standIns({ input: "typed" }).modules.fs.readFileSync(0, "utf8"), "typed");
});

function samples() {
  const cycle = { list: [] };
  cycle.list.push(cycle);
  return [
    ...[1, "1", 0, -0, NaN, null, undefined, [1], ["1"], [1, undefined], { 0: 1 }, { a: [1] }],
    ...[new Map([[{}, 1]]), new Map([[{}, 2]]), new Set([1, [2]]), new Set([[2], 1]), cycle],
    ...[new Date(1), new Date(2), /a/, /a/g, new RangeError("a"), new RangeError("b")],
    ...[Uint8Array.of(1), Int8Array.of(1), Uint8Array.of(1).buffer, Uint8Array.of(2).buffer],
  ];
}

test("assertions pass and fail as on Node", () => {
  for (const name of names.members.assert.filter((each) => /equal$/i.test(each))) {
    for (const left of samples()) {
      for (const right of samples()) {
        const [actual, expected] = [ours.assert, assert].map((module) =>
          outcome(() => module[name](left, right, "differs")),
        );
        same(actual, expected, `${name} ${ours.util.format(left, right)}`);
      }
    }
  }
  const raise = () => new Array(-1);
  for (const expected of [RangeError, TypeError, /length/, /x{9}/, { name: "Error" }, () => true]) {
    same(
      outcome(() => ours.assert.throws(raise, expected)),
      outcome(() => assert.throws(raise, expected)),
    );
  }
  assert.throws(() => ours.assert.throws(() => {}), { code: "ERR_ASSERTION" });
  assert.throws(() => ours.assert(0, "zero"), { name: "AssertionError", message: "zero" });
});

test("structuredClone copies as on Node", () => {
  const original = samples();
  const copy = globals.structuredClone(original);
  same(copy, structuredClone(original));
  assert(copy.every((item, at) => Object(item) !== item || item !== original[at]));
  assert.throws(() => globals.structuredClone({ f() {} }), { name: "DataCloneError" });
});
