// Tracking a function changes neither what it evaluates nor the order.
const { secret, declassify } = require("cleave");

const DIGITS = secret("7351");

function exercise(options) {
  const steps = [];
  const step = (name, value) => (steps.push(name), value);
  let sum = 0;
  outer: for (let i = 0; i < 4; i++) {
    switch (i) {
      case 0:
        continue outer;
      case 3:
        break outer;
      default:
        sum += Number(DIGITS[i]);
    }
  }
  const table = { a: 1 };
  table[step("key", "a")] += step("value", 2);
  table.b ??= step("default", 5);
  table.a ||= step("skipped", 0);
  let [x, y] = [1, 2];
  [x, y] = [y, x + y];
  do {
    x = x++ + ++y;
  } while (x < 10);
  const later = [];
  for (let i = 0; i < 2; i++) {
    later.push(() => i);
  }
  const depth = options?.nested?.depth ?? options?.fallback?.() ?? "none";
  return { even: declassify(sum % 2 === 0), steps, table, x, depth, seen: later.map((f) => f()) };
}

console.log(exercise({ nested: { depth: 0 } }));
console.log(exercise({ fallback: () => "called" }).depth, exercise(null).depth);
