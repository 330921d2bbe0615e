/** Checks AMD's SEV-SNP reports. */
@NullMarked
package dev.cleave.attest.amd;

import org.jspecify.annotations.NullMarked;
