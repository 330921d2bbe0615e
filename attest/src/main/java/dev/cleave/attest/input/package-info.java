/** Reads untrusted bytes, text, PEM and JSON within bounds, and says what is wrong with them. */
@NullMarked
package dev.cleave.attest.input;

import org.jspecify.annotations.NullMarked;
