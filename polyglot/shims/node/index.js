// Lets a script that is marked for Cleave run unsplit on Node. Nothing is protected there.
"use strict";

/** @template T @param {T} value */
const unchanged = (value) => value;

class LeakError extends Error {}
LeakError.prototype.name = "LeakError";

// Node finds the names for `import { secret } from "cleave"` in assignments of this form.
exports.secret = unchanged;
exports.declassify = unchanged;
exports.trusted = unchanged;
exports.LeakError = LeakError;
