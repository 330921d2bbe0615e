/**
 * Writes {@code dist}: the jars, the report, and the swap that replaces an earlier build whole or
 * not at all.
 */
@NullMarked
package dev.cleave.partition.write;

import org.jspecify.annotations.NullMarked;
