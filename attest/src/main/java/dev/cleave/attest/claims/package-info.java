/** Checks Cleave's own evidence: claims that a platform key or a TPM has signed. */
@NullMarked
package dev.cleave.attest.claims;

import org.jspecify.annotations.NullMarked;
