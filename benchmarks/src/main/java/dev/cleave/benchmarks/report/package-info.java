/** Runs the cases and holds their figures to the targets. */
@NullMarked
package dev.cleave.benchmarks.report;

import org.jspecify.annotations.NullMarked;
