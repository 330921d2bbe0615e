/** Builds the image of an enclave that is a virtual machine. */
@NullMarked
package dev.cleave.partition.backend.vm;

import org.jspecify.annotations.NullMarked;
