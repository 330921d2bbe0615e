/** Encrypted blocks that are never overwritten while in use, and the space that they take. */
@NullMarked
package dev.cleave.store.internal.block;

import org.jspecify.annotations.NullMarked;
