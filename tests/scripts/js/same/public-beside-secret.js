// What is public stays public next to a secret, and needs no declassify.
const { secret, declassify } = require("cleave");

const session = { user: "ada", token: secret("CANARY-token"), uses: 0 };

function use() {
  session.uses += 1;
  return `${session.user} ${session.uses}`;
}

function overwritten() {
  let text = session.token;
  const long = declassify(text.length > 8);
  text = "forgotten";
  return [text, long];
}

function releasedCopy() {
  const sizes = [session.token.length, session.token.indexOf("-")];
  const copy = declassify(sizes);
  copy.push("public");
  return copy;
}

console.log(use(), use());
console.log(overwritten(), releasedCopy());
