/**
 * Finds the boundary: runs the host's analysis and the enclave's in turn until the entries, and
 * what crosses through them, stop growing.
 */
@NullMarked
package dev.cleave.partition.plan;

import org.jspecify.annotations.NullMarked;
