// Node's modules are imported in each of the usual ways, on both sides.
import assert from "node:assert";
import { createHash } from "node:crypto";
import * as path from "path";
import * as cleave from "cleave";

const SALT = cleave.secret("CANARY-salt");

export const pseudonym = (file) => {
  assert.ok(file.length > 0);
  const digest = createHash("sha256").update(SALT).update(file).digest("hex");
  return cleave.declassify(digest.slice(0, 8)) + path.extname(file);
};

console.log("== es-builtins");
assert.strictEqual(pseudonym("a.txt"), pseudonym("a.txt"));
console.log(path.join("out", pseudonym("ada.pdf")));
