// ES modules: named, renamed, default and namespace imports, and a re-export.
import unlock, { hint as showHint } from "./safe/index.mjs";
import * as lock from "./safe/lock.mjs";

console.log("== es-imports");
console.log(showHint(), unlock("open sesame"), lock.fits("CAN"));
