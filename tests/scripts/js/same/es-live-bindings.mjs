// An imported variable shows what the enclave last assigned to it.
import { Meter, readings, takeReading } from "./safe/meter.mjs";

console.log("== es-live-bindings");
console.log(readings, takeReading(500), readings, takeReading(500), readings);
console.log(new Meter(2).exceeds(10000), new Meter(1).exceeds(10000));
