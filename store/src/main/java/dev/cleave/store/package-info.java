/**
 * Durable state for trusted code: tables, blobs and mirrors in one encrypted file. Start at {@link
 * dev.cleave.store.Store}.
 */
@NullMarked
package dev.cleave.store;

import org.jspecify.annotations.NullMarked;
