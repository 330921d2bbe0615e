// A copy keeps its shared parts and its cycles.
const { trusted } = require("cleave");

const examine = trusted((pair, ring) => [pair[0] === pair[1], ring.next.next === ring]);

const makeFamily = trusted(() => {
  const parent = { name: "root", children: [] };
  const child = { name: "leaf", parent };
  parent.children.push(child, child);
  return parent;
});

function run() {
  const shared = { n: 1 };
  const ring = { next: {} };
  ring.next.next = ring;
  console.log(examine([shared, shared], ring), examine([shared, { n: 1 }], { next: ring }));

  const family = makeFamily();
  console.log(family.children[0] === family.children[1], family.children[0].parent === family);
  console.log(family);
}

run();
