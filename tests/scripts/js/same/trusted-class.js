// The host holds instances of a trusted class by reference.
const { secret, declassify } = require("cleave");

class Account {
  #balance = secret(7351);

  constructor(owner) {
    this.owner = owner;
    this.deposits = 0;
  }

  static openFor(owner) {
    return new Account(owner.toUpperCase());
  }

  deposit(amount) {
    this.#balance += amount;
    this.deposits++;
    return this;
  }

  richerThan(other) {
    return declassify(this.#balance > other.#balance);
  }

  get isPremium() {
    return declassify(this.#balance >= 10000);
  }
}

const ada = new Account("ada");
const bob = Account.openFor("bob");
console.log(ada.deposit(1000).deposit(2000) === ada, ada instanceof Account);
console.log(ada.owner, ada.deposits, ada.isPremium);
console.log(bob.owner, bob.deposits, bob.isPremium);
console.log(ada.richerThan(bob), bob.richerThan(ada));
