import { secret, declassify } from "cleave";

let level = secret(7351);
export let readings = 0;

export function takeReading(increase) {
  level += increase;
  readings++;
  return declassify(level > 8000);
}

export class Meter {
  constructor(scale) {
    this.scaled = level * scale;
  }

  exceeds(limit) {
    return declassify(this.scaled > limit);
  }
}
