// Trusted code sees the current value of a variable that the host assigns.
const { secret, declassify } = require("cleave");

const INCOME = secret(57351);
let threshold = 10000;
const settings = { currency: "EUR", bonuses: [] };

function qualifies() {
  const bonus = settings.bonuses.reduce((sum, amount) => sum + amount, 0);
  return `${threshold} ${settings.currency}: ${declassify(INCOME + bonus > threshold)}`;
}

function beforeAndAfter(change) {
  const before = declassify(INCOME > threshold);
  change();
  return [before, declassify(INCOME > threshold)];
}

function raiseThreshold() {
  threshold *= 10;
}

console.log(qualifies());
threshold = 60000;
console.log(qualifies());
settings.currency = "CHF";
settings.bonuses.push(5000);
console.log(qualifies());
threshold = 20000;
console.log(beforeAndAfter(raiseThreshold));
