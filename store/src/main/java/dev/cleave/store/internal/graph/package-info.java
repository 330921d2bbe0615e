/** Turns a graph of objects into a stream in which a small change stays small, and back. */
@NullMarked
package dev.cleave.store.internal.graph;

import org.jspecify.annotations.NullMarked;
