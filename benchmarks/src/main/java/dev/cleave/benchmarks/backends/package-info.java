/** Measures the back ends side by side. */
@NullMarked
package dev.cleave.benchmarks.backends;

import org.jspecify.annotations.NullMarked;
