/** A Java agent that forbids trusted code to run outside an enclave. */
@NullMarked
package dev.cleave.guard;

import org.jspecify.annotations.NullMarked;
