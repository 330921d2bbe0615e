// Maps, Sets and Dates cross in both directions.
const { secret, declassify } = require("cleave");

const WATCHED = secret(new Set(["CANARY-1", "CANARY-2"]));

function screen(visits, known) {
  const cleared = new Map();
  for (const [name, when] of visits) {
    if (declassify(!WATCHED.has(name)) && known.has(name)) {
      cleared.set(name, new Date(when.getTime() + 86400000));
    }
  }
  return { cleared, unknown: new Set([...visits.keys()].filter((name) => !known.has(name))) };
}

const visits = new Map([
  ["ada", new Date(Date.UTC(2020, 1, 28))],
  [42, new Date(0)],
  ["bob", new Date(1e12)],
]);
console.log(screen(visits, new Set(["ada", 42])));
