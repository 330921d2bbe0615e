// PageRank with secret ranks. Usage: pagerank.js [PAGES] [ITERATIONS]
const { makeGraph } = require("./graph.js");
const { rankPages, leaders } = require("./ranks.js");

const pages = Number(process.argv[2] ?? 1000);
const iterations = Number(process.argv[3] ?? 30);

const links = makeGraph(pages, 42);
console.log(`${pages} pages, ${links.flat().length} links, ${iterations} iterations`);
rankPages(links, iterations);
const { best, share } = leaders(5);
console.log(`leading pages: ${best.join(", ")}`);
console.log(`their share of the rank: ${share.toFixed(9)}`);
