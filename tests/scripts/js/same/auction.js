// A sealed auction: top-level statements work on the secrets, and only the winner is told.
const { secret, declassify } = require("cleave");

const bidders = ["ada", "bob", "cy"];
const bids = secret([17351, 73510, 27351]);

let best = 0;
for (let i = 1; i < bidders.length; i++) {
  best = bids[i] > bids[best] ? i : best;
}
const ordered = [...bids].sort((a, b) => b - a);
const price = Math.ceil(ordered[1] / 1000) * 1000;

const outcome = declassify({ winner: bidders[best], price });
console.log(`${outcome.winner} pays ${outcome.price}`);
console.log(bidders.filter((name) => name !== outcome.winner));
