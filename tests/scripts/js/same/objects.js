// Plain objects keep their keys, in order, whatever the keys are called.
const { secret, declassify } = require("cleave");

const POLICY = secret({ blocked: ["CANARY-corp"], limits: { daily: 7351 } });

function review(order) {
  const approved = !POLICY.blocked.includes(order.to.name) && order.amount <= POLICY.limits.daily;
  return { ...order, approved: declassify(approved), fields: Object.keys(order) };
}

console.log(review({ amount: 120, to: { name: "Acme", tags: ["new"] }, note: undefined }));
console.log(review({ to: { name: "Acme" }, amount: 9000, 2: "b", 1: "a", "odd key": null }));

const odd = review(JSON.parse('{"amount":1,"to":{},"__proto__":{"admin":true},"constructor":3}'));
console.log(odd.fields, odd.admin, odd.constructor);
