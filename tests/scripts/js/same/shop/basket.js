class Basket {
  prices = new Map();

  put(item, price) {
    this.prices.set(item, price);
  }

  sum() {
    return [...this.prices.values()].reduce((sum, price) => sum + price, 0);
  }
}

module.exports = Basket;
