/** Starts an enclave on Gramine, in SGX or, for development, without it. */
@NullMarked
package dev.cleave.host.sgx;

import org.jspecify.annotations.NullMarked;
