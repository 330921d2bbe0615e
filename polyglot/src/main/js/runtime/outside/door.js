// The door of a side that has no secrets and trusts its peer: everything may pass.
"use strict";

/** @type {import("../wire/peer.js").Door} */
module.exports = {
  serving: (work) => work(),
  arrived() {},
  call: (code, self, args) => Reflect.apply(code, self, args),
  construct: (type, args) => Reflect.construct(type, args),
  get: (object, key) => object[key],
  set: (object, key, value) => void (object[key] = value),
  read: (variables, id) => variables[`v${id}`],
  through() {},
  check() {},
  checkUnwritten() {},
  leaving() {},
  adopt() {},
  received() {},
  failure: (error) => error,
  mayShare: () => true,
  mayUse: () => true,
};
