/** Keeps of the application, its libraries and Cleave's runtime only what the enclave can reach. */
@NullMarked
package dev.cleave.partition.shred;

import org.jspecify.annotations.NullMarked;
