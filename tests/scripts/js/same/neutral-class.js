// A class that is only handed secrets works on both sides, and its instances cross as copies.
const { secret, declassify } = require("cleave");

class Point {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }

  distanceTo(other) {
    return Math.abs(this.x - other.x) + Math.abs(this.y - other.y);
  }
}

const BASE = secret([7351, 17351]);

function isNearBase(point) {
  return declassify(new Point(BASE[0], BASE[1]).distanceTo(point) < 1000);
}

function regionOfBase() {
  const [x, y] = BASE.map((value) => Math.floor(value / 5000));
  return new Point(declassify(x), declassify(y));
}

console.log(new Point(0, 0).distanceTo(new Point(3, 4)));
console.log(isNearBase(new Point(7000, 17000)), isNearBase(new Point(0, 0)));
console.log(regionOfBase() instanceof Point, regionOfBase().distanceTo(new Point(0, 0)));
