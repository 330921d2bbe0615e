/**
 * The trusted runtime of the process back end: what the enclave's JVM runs before and around the
 * application's trusted classes.
 */
@NullMarked
package dev.cleave.enclave;

import org.jspecify.annotations.NullMarked;
