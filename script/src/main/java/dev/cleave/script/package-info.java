/** Calls a JavaScript or Python module that runs in the enclave. */
@NullMarked
package dev.cleave.script;

import org.jspecify.annotations.NullMarked;
