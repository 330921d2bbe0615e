/** Measures the store inside an enclave, beside checkpoints through the host and H2's MVStore. */
@NullMarked
package dev.cleave.benchmarks.store;

import org.jspecify.annotations.NullMarked;
