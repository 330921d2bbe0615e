// Signs and verifies messages with a key that the host never sees.
const crypto = require("node:crypto");
const { secret, declassify } = require("cleave");

const KEY = secret("CANARY-signing-key");

function tagOf(body) {
  return crypto.createHmac("sha256", KEY).update(body).digest();
}

function sign(claims) {
  const body = Buffer.from(JSON.stringify(claims)).toString("base64url");
  return `${body}.${declassify(tagOf(body).toString("hex"))}`;
}

function verify(token) {
  const [body, tag] = token.split(".");
  const genuine = declassify(crypto.timingSafeEqual(Buffer.from(tag, "hex"), tagOf(body)));
  return genuine ? JSON.parse(Buffer.from(body, "base64url").toString()) : null;
}

const token = sign({ user: "ada", admin: false });
console.log(token, crypto.createHash("sha1").update(token).digest("hex"));
console.log(verify(token), verify(`x${token}`));
