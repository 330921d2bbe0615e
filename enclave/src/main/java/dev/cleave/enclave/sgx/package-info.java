/** Runs the enclave's JVM on Gramine, with keys and evidence from SGX. */
@NullMarked
package dev.cleave.enclave.sgx;

import org.jspecify.annotations.NullMarked;
