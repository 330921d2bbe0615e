/** Runs a program unsplit and counts the calls between its classes, for {@code cleave suggest}. */
@NullMarked
package dev.cleave.partition.count;

import org.jspecify.annotations.NullMarked;
