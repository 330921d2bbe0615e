/** Builds the image of an enclave that is a confined process. */
@NullMarked
package dev.cleave.partition.backend.process;

import org.jspecify.annotations.NullMarked;
