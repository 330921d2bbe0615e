/** Measures the scheduler against fixed numbers of spinning workers, within one JVM. */
@NullMarked
package dev.cleave.benchmarks.load;

import org.jspecify.annotations.NullMarked;
