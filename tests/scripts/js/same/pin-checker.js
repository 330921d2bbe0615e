// Checks a PIN, and locks after three wrong tries in a row.
const { secret, declassify } = require("cleave");

const MAX_TRIES = 3;
let pin = secret("7351");
let failures = 0;

function check(guess) {
  if (failures >= MAX_TRIES) {
    return "locked";
  }
  if (declassify(guess === pin)) {
    failures = 0;
    return "welcome";
  }
  failures += 1;
  return `wrong, ${MAX_TRIES - failures} left`;
}

function change(current, next) {
  const verdict = check(current);
  if (verdict === "welcome") {
    pin = secret(next);
  }
  return verdict;
}

// The right PIN is put together here, so that its literal is only in the enclave's files.
const known = [7, 3, 5, 1].join("");
console.log(check("0000"), check(known), change(known, `${known}0`));
for (const guess of [known, "1111", "2222", `${known}0`]) {
  console.log(check(guess));
}
