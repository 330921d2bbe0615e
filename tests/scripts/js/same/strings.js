// Strings cross unit for unit, even those that are not valid Unicode.
const { secret, declassify } = require("cleave");

const PREFIX = secret("CANARY:");

function roundTrip(text) {
  return declassify(`${PREFIX}${text}`.slice(PREFIX.length));
}

const samples = [
  "",
  "plain",
  "naïve café",
  "漢字",
  "😀",
  "nul\0byte",
  "two\r\nlines",
  "\ud800 alone",
];
for (const text of samples) {
  const back = roundTrip(text);
  console.log(JSON.stringify(back), back.length, back === text);
}
console.log(roundTrip("long ".repeat(20000)).length);
