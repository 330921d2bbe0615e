/** The layout and the cryptography of an encrypted file. */
@NullMarked
package dev.cleave.shield.internal.format;

import org.jspecify.annotations.NullMarked;
