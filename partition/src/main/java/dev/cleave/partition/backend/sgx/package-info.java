/** Makes an image into a Gramine application, and has it signed for SGX. */
@NullMarked
package dev.cleave.partition.backend.sgx;

import org.jspecify.annotations.NullMarked;
