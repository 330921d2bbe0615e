// The ranks are secret, so these functions run in the enclave.
const { secret, declassify } = require("cleave");

const DAMPING = 0.85;
let ranks = secret([]);

/** Ranks the pages of a graph in which each has a link. */
function rankPages(links, iterations) {
  const pages = links.length;
  ranks = secret(new Array(pages).fill(1 / pages));
  for (let i = 0; i < iterations; i++) {
    const next = new Array(pages).fill((1 - DAMPING) / pages);
    for (let page = 0; page < pages; page++) {
      const share = (DAMPING * ranks[page]) / links[page].length;
      for (const target of links[page]) {
        next[target] += share;
      }
    }
    ranks = next;
  }
}

/** Tells which pages lead, and how much of the rank they hold together. */
function leaders(count) {
  const best = [...ranks.keys()].sort((a, b) => ranks[b] - ranks[a]).slice(0, count);
  let share = 0;
  for (const page of best) {
    share += ranks[page];
  }
  return declassify({ best, share });
}

module.exports = { rankPages, leaders };
