/** The one ordered tree of byte strings that holds all of a store. */
@NullMarked
package dev.cleave.store.internal.tree;

import org.jspecify.annotations.NullMarked;
