import { declassify } from "cleave";
import { PHRASE } from "./lock.mjs";

export { hint } from "./lock.mjs";

export default function unlock(attempt) {
  return declassify(attempt === PHRASE) ? "open" : "shut";
}
