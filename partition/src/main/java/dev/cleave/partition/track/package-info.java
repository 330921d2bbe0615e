/** Instruments the methods between a secret and an exit, where the build cannot rule a leak out. */
@NullMarked
package dev.cleave.partition.track;

import org.jspecify.annotations.NullMarked;
