// Makes a graph that is the same in every run. It touches no secret, so it stays on the host.

/** For each page, the pages that it links to. Early pages draw the most links. */
function makeGraph(pages, seed) {
  let state = seed;
  const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
  const pick = () => below(1 + below(pages));
  return Array.from({ length: pages }, () => Array.from({ length: 1 + below(19) }, pick));
}

module.exports = { makeGraph };
