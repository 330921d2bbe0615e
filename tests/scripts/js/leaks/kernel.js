// Loops that run without labels write the secret into a row that was public, and has another name.
const { secret } = require("cleave");

const PIN = secret(7351);
const table = secret([]);

function fill(width) {
  for (let i = 0; i < table.length; i++) {
    for (let j = 0; j < width; j++) {
      table[i][j] = PIN + j;
    }
  }
}

function reveal() {
  const row = [0, 0];
  table.push(row);
  fill(2);
  return row; // stops here
}

const commands = { leak: reveal, idle: () => "idle" };
const command = process.argv[2] === "leak" ? "leak" : "idle";
console.log(commands[command]());
