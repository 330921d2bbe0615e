// Each way to mark code as trusted, where it touches no secret.
const { trusted } = require("cleave");

const square = trusted((x) => x * x);

const factorial = trusted(function (n) {
  return n < 2 ? 1 : n * factorial(n - 1);
});

function shout(text) {
  return `${text.toUpperCase()}!`;
}
trusted(shout);

const Turnstile = trusted(
  class {
    turns = 0;

    turn() {
      return ++this.turns;
    }
  },
);

const gate = new Turnstile();
console.log(square(12), factorial(10), shout("inside"), gate.turn(), gate.turn());
console.log([1, 2, 3].map((x) => square(x)));
