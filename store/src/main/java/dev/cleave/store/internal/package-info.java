/** Transactions: what a commit writes and in which order, and what an opening believes. */
@NullMarked
package dev.cleave.store.internal;

import org.jspecify.annotations.NullMarked;
