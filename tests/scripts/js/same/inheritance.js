// A trusted class extends an ordinary one, and is extended in turn.
const { secret, declassify } = require("cleave");

class Tariff {
  constructor(label) {
    this.label = label;
  }

  priceOf(units) {
    return units * 10;
  }

  quote(units) {
    return `${this.label}: ${this.priceOf(units)}`;
  }
}

class NegotiatedTariff extends Tariff {
  constructor(label) {
    super(label);
    this.factor = secret(0.7351);
  }

  priceOf(units) {
    return declassify(Math.round(super.priceOf(units) * this.factor));
  }
}

class CappedTariff extends NegotiatedTariff {
  priceOf(units) {
    return Math.min(super.priceOf(units), 50);
  }
}

const tariffs = [new Tariff("list"), new NegotiatedTariff("deal"), new CappedTariff("cap")];
for (const tariff of tariffs) {
  console.log(tariff.quote(3), tariff.quote(12), tariff instanceof NegotiatedTariff);
}
