/** Decides on which side of the wall each class lives. */
@NullMarked
package dev.cleave.partition.classify;

import org.jspecify.annotations.NullMarked;
