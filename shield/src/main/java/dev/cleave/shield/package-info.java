/** Shields, which let code that cannot change work on encrypted records and files. */
@NullMarked
package dev.cleave.shield;

import org.jspecify.annotations.NullMarked;
