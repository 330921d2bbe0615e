/** Makes a value secret, with all that it reaches and all that is computed from it. */
export function secret<T>(value: T): T;

/** Returns a value that may leave the enclave. The original stays secret. */
export function declassify<T>(value: T): T;

/** Puts a top-level function or class in the enclave, whether or not it touches a secret. */
export function trusted<T extends Function>(functionOrClass: T): T;

/** What a call throws when a secret would have left the enclave. An unsplit script sees none. */
export class LeakError extends Error {}
