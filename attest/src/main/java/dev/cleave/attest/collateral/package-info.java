/** Recognizes the files that accompany evidence. Nothing is trusted for having been read here. */
@NullMarked
package dev.cleave.attest.collateral;

import org.jspecify.annotations.NullMarked;
