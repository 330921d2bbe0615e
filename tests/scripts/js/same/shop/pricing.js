const { declassify } = require("cleave");
const costs = require("./costs.js");
const { money } = require("./text");

function isProfitable(price) {
  return declassify(price > costs.UNIT_COST);
}

function offerFor(price) {
  return money(isProfitable(price / 2) ? price / 2 : price);
}

function banner() {
  return "Half price where we can:";
}

module.exports = { isProfitable, offerFor, banner };
