import { secret, declassify } from "cleave";

export const PHRASE = secret("CANARY-phrase");

export function fits(start) {
  return declassify(PHRASE.startsWith(start));
}

export function hint() {
  return "a small bird";
}
