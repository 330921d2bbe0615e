/**
 * Judges attestation evidence against a policy, offline. Start at {@link
 * dev.cleave.attest.Verifier}. The subpackages are not API.
 */
@NullMarked
package dev.cleave.attest;

import org.jspecify.annotations.NullMarked;
