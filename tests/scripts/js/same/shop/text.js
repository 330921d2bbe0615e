console.log("text.js runs once");

exports.money = function (cents) {
  return `$${(cents / 100).toFixed(2)}`;
};
