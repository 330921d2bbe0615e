// The host may be asynchronous, and calls the enclave from its timers and promises.
const { secret, declassify } = require("cleave");

const ALARM = secret(7351);

function isAlarming(level) {
  return declassify(level > ALARM);
}

function measure(level) {
  return new Promise((resolve) => setTimeout(resolve, 2, level));
}

async function monitor() {
  for (const level of [100, 9000]) {
    console.log(level, isAlarming(await measure(level)));
  }
}

monitor().then(() => console.log("monitored"));
console.log("monitoring");
