/** Times whole programs side by side, for the script {@code engines}. */
@NullMarked
package dev.cleave.benchmarks.engines;

import org.jspecify.annotations.NullMarked;
