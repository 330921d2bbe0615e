/**
 * Rapid type analysis: one solver, and a small model for each thing that happens behind the code's
 * back.
 */
@NullMarked
package dev.cleave.partition.reach;

import org.jspecify.annotations.NullMarked;
