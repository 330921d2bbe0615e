// Each round hands in the graph, ranks it and takes out the leaders.
// Usage: pagerank.js SECONDS [PAGES] [ITERATIONS]
const { makeGraph } = require("../../../../examples/pagerank/graph.js");
const { rankPages, leaders } = require("../../../../examples/pagerank/ranks.js");
const { repeat } = require("./rounds.js");

const links = makeGraph(Number(process.argv[3] ?? 10000), 42);
const iterations = Number(process.argv[4] ?? 200);

function job() {
  rankPages(links, iterations);
  return leaders(5).share.toFixed(12);
}

repeat(Number(process.argv[2]), job);
