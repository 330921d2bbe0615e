// Only a trace finds that a function gets a secret from one that it was handed.
const { secret, declassify } = require("cleave");

function password() {
  return secret("CANARY-Password-1");
}

function greeting() {
  return "hello";
}

const sources = { password, greeting };

function strength(name) {
  const text = sources[name]();
  return declassify([/[a-z]/, /[A-Z]/, /\d/].filter((kind) => kind.test(text)).length);
}

console.log(strength("greeting"), strength("password"));
