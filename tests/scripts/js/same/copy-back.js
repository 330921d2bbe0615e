// What a callee does to its arguments, the caller sees in its own objects.
const { secret, declassify } = require("cleave");

const PIVOT = secret(7351);

function sortByCloseness(values) {
  values.sort((a, b) => declassify(Math.abs(a - PIVOT) - Math.abs(b - PIVOT) > 0) * 2 - 1);
}

function annotate(report, flags, seen) {
  report.rows.forEach((row, i) => {
    row.high = declassify(row.value > PIVOT);
    flags[i] = Number(row.high);
    seen.set(row.value, i);
  });
  delete report.draft;
}

function countHigh(fill) {
  const values = [];
  fill(values);
  return declassify(values.filter((value) => value > PIVOT).length);
}

function run() {
  const values = [100, 20000, 7000, 9000];
  sortByCloseness(values);
  console.log(values);

  const row = { value: 9000 };
  const report = { draft: true, rows: [row, { value: 5 }] };
  const [flags, seen] = [new Uint8Array(2), new Map()];
  annotate(report, flags, seen);
  console.log(report, row, report.rows[0] === row, flags, seen);

  console.log(countHigh((out) => out.push(1, 8000, 9000)));
}

run();
