// Generators are stepped across the boundary, one value at a time.
const { secret, declassify } = require("cleave");

const SEED = secret(7351);

function* dice(count) {
  let state = SEED;
  try {
    for (let i = 0; i < count; i++) {
      state = (state * 48271) % 2147483647;
      yield declassify((state % 6) + 1);
    }
  } finally {
    console.log("dice put away");
  }
}

function* bids() {
  for (let bid = 2000; ; bid *= 2) {
    console.log("bidding", bid);
    yield bid;
  }
}

function firstAbove(offers) {
  for (const offer of offers) {
    if (declassify(offer > SEED)) {
      return offer;
    }
  }
}

console.log([...dice(5)]);
for (const roll of dice(100)) {
  console.log(roll);
  break;
}
console.log(firstAbove(bids()));
