/** Checks TPM 2.0 quotes and replays their event logs. */
@NullMarked
package dev.cleave.attest.tpm;

import org.jspecify.annotations.NullMarked;
