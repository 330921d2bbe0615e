/** The hostile file: opening, locking, mapping and flushing it. Nothing here sees plaintext. */
@NullMarked
package dev.cleave.store.internal.disk;

import org.jspecify.annotations.NullMarked;
