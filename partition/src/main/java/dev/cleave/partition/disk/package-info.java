/** Whole folders, and the cache that outlives a build. */
@NullMarked
package dev.cleave.partition.disk;

import org.jspecify.annotations.NullMarked;
