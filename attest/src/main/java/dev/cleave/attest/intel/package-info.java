/** Checks Intel's DCAP quotes, of SGX enclaves and TDX guests. */
@NullMarked
package dev.cleave.attest.intel;

import org.jspecify.annotations.NullMarked;
