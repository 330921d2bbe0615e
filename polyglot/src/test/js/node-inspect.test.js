"use strict";
const assert = require("node:assert/strict");
const test = require("node:test");
const util = require("node:util");
const { seeded, standIns } = require("./node-fixture.js");

const ours = standIns().modules;

class Point {}
class Stack extends Array {}
class Registry extends Map {}

function randomValues(seed) {
  const { below, pick, some } = seeded(seed);
  const pieces = ["a", "word ", "'", '"', "`", "${", "\n", "\\", "\0", "\x7f", "é", "漢", "😀"];
  const text = () => some(pick([2, 6, 60]), () => pick([...pieces, "\ud800"])).join("");
  const number = () => pick([below(10), below(1e3), -below(1e6), below(1e3) / 7, -0, NaN, 1e21]);
  const key = () => pick([`k${below(30)}`, "a_longer_name", "$", below(9), text(), Symbol("s")]);
  const leaves = [
    number,
    text,
    () => pick([null, undefined, true, Symbol("tag"), BigInt(below(1e9)) ** 2n]),
    () => pick([new Date(below(1e9) * 1e3), new Date(NaN), /a+\//gi, Object(1), Object("s")]),
    () => pick([Point, Stack, Math.max, () => {}, async function load() {}, function* all() {}]),
    () => some(pick([8, 30, 130]), pick([number, () => below(100), () => "x".repeat(below(9))])),
    () => pick([Uint8Array, Int32Array, Float64Array]).from(some(pick([9, 120]), number)),
    () => pick([new ArrayBuffer(below(5)), new WeakSet(), new Array(below(4))]),
  ];
  function value(depth, enclosing) {
    if (depth === 0 || below(4) === 0) {
      return enclosing.length > 0 && below(12) === 0 ? pick(enclosing) : pick(leaves)();
    }
    const made = pick([{}, {}, [], [], new Point(), new Stack(), new Set(), new Map()]);
    const child = () => value(depth - 1, [...enclosing, made]);
    some(pick([1, 3, 8]), () => {
      if (made instanceof Map) {
        made.set(child(), child());
      } else if (made instanceof Set) {
        made.add(child());
      } else if (Array.isArray(made)) {
        made[made.length + pick([0, 0, 0, 0, 0, 2])] = child();
      } else {
        made[key()] = child();
      }
    });
    return made;
  }
  return () => value(below(6), []);
}

test("random values print as on Node", () => {
  const next = randomValues(1);
  for (let round = 0; round < 1500; round++) {
    const value = next();
    assert.equal(ours.util.inspect(value), util.inspect(value));
  }
});

test("the settings mean what they mean on Node", () => {
  const next = randomValues(2);
  const choices = [{ depth: null }, { depth: 0 }, { breakLength: Infinity }, { compact: false }];
  for (const settings of [...choices, { maxArrayLength: 7, maxStringLength: 9 }]) {
    for (let round = 0; round < 60; round++) {
      const value = next();
      assert.equal(ours.util.inspect(value, settings), util.inspect(value, settings));
    }
  }
});

test("unusual objects print as on Node", () => {
  const values = [
    Object.assign(Object.create(null), { a: 1 }),
    { a: { b: { c: Object.assign(Object.create(null), { d: 1 }), e: [], f: new Point() } } },
    Object.defineProperty({}, "x", { get: assert.fail, set: assert.fail, enumerable: true }),
    Object.assign([1, 2], { extra: true }),
    Object.assign(() => {}, { calls: 2 }),
    JSON.parse('{"__proto__": 1}'),
    new Registry([[1, 2]]),
    new DataView(new ArrayBuffer(2)),
    (function* () {})(),
    "a1".match(/(?<digit>\d)/),
    [{ [util.inspect.custom]: () => "two\nlines" }, { [util.inspect.custom]: () => ({ a: 1 }) }],
  ];
  for (const value of values) {
    assert.equal(ours.util.inspect(value), util.inspect(value));
  }
  for (const size of [0, 3, 51, 60]) {
    assert.equal(
      ours.util.inspect([ours.buffer.Buffer.alloc(size, 171)]),
      util.inspect([Buffer.alloc(size, 171)]),
    );
  }
});

test("an error prints as one without a stack does on Node", () => {
  const error = Object.assign(new RangeError("too far", { cause: 3 }), { code: "E_FAR" });
  const shown = ours.util.inspect({ error });
  error.stack = "RangeError: too far";
  assert.equal(shown, util.inspect({ error }));
});

test("format specifiers work as on Node", () => {
  const { pick, some } = seeded(3);
  const specifiers = ["%s", "%d", "%i", "%f", "%j", "%O", "%c", "%%", "%", "%x", " and "];
  const cycle = {};
  cycle.self = cycle;
  class Money {
    toString() {
      return "5 EUR";
    }
  }
  const values = [
    "12.5px",
    "",
    -0,
    3.7,
    null,
    undefined,
    [1, [2]],
    cycle,
    new Money(),
    Symbol("s"),
  ];
  for (let round = 0; round < 2000; round++) {
    const given = [some(4, () => pick(specifiers)).join(""), ...some(4, () => pick(values))];
    assert.equal(ours.util.format(...given), util.format(...given));
  }
  assert.equal(ours.util.format("%s %d %i %f", 1n, 2n, 3n, 4n), "1n 2n 3n 4");
  assert.equal(ours.util.format(1, "%s", 2), "1 %s 2");
});
