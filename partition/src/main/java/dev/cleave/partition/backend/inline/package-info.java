/** Builds the image of an enclave that runs in its host's JVM. */
@NullMarked
package dev.cleave.partition.backend.inline;

import org.jspecify.annotations.NullMarked;
