// Reports on salaries by team, and says nothing about a team of one.
const { secret, declassify } = require("cleave");

const SALARIES = secret({ ada: 73510, bob: 57351, cy: 67351, dee: 73519, eve: 47351 });

function taxOn(salary) {
  return Math.max(0, salary - 20000) * 0.25;
}

function teamReport(members) {
  if (members.length < 2) {
    throw new RangeError("the team is too small");
  }
  const net = members.map((name) => SALARIES[name] - taxOn(SALARIES[name]));
  const mean = net.reduce((sum, pay) => sum + pay, 0) / net.length;
  return { size: members.length, meanNet: declassify(Math.round(mean / 100) * 100) };
}

function giveRaise(name, percent) {
  SALARIES[name] *= 1 + percent / 100;
}

function printReports(teams) {
  for (const [team, members] of Object.entries(teams)) {
    try {
      console.log(team.padEnd(8), teamReport(members));
    } catch (error) {
      console.log(team.padEnd(8), error.message);
    }
  }
}

printReports({ build: ["ada", "bob", "cy"], sales: ["dee", "eve"], legal: ["eve"] });
giveRaise("eve", 10);
printReports({ sales: ["dee", "eve"] });
console.log("tax on 30000:", taxOn(30000));
