/**
 * The build. {@link dev.cleave.partition.Pipeline} lists its stages, and each has a package of its
 * own.
 */
@NullMarked
package dev.cleave.partition;

import org.jspecify.annotations.NullMarked;
