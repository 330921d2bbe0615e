/** Finds out whether this machine can build and run enclaves. */
@NullMarked
package dev.cleave.partition.doctor;

import org.jspecify.annotations.NullMarked;
