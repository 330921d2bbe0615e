// A program of several CommonJS files, with trusted and untrusted functions in the same one.
const pricing = require("./shop/pricing.js");
const { money } = require("./shop/text.js");
const { isProfitable: worthIt } = require("./shop/pricing.js");
const Basket = require("./shop/basket.js");

const basket = new Basket();
basket.put("lamp", 12000);
basket.put("desk", 9000);
console.log(pricing.banner(), money(basket.sum()));
console.log(pricing.offerFor(basket.sum()), worthIt(5000), worthIt(8000));
