/**
 * The few TPM 2.0 commands that keep a root and quote for it. An image has them only if its root is
 * a TPM's.
 */
@NullMarked
package dev.cleave.enclave.tpm;

import org.jspecify.annotations.NullMarked;
