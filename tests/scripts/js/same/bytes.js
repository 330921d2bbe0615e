// A Buffer stays a Buffer and a Uint8Array a Uint8Array. Of a view, its own bytes cross.
const { secret, declassify } = require("cleave");

const PATTERN = secret(Buffer.from("CANARY-pattern"));

function countShared(bytes) {
  let count = 0;
  for (const byte of bytes) {
    count += PATTERN.includes(byte) ? 1 : 0;
  }
  return { count: declassify(count), isBuffer: Buffer.isBuffer(bytes), copy: bytes.map((b) => b) };
}

console.log(countShared(Buffer.from("a pattern")));
console.log(countShared(Uint8Array.of(0, 127, 128, 255)));
console.log(countShared(Buffer.from("0123456789").subarray(3, 6)));
console.log(countShared(Buffer.alloc(0)));
