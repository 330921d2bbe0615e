/** Load on three replicas of the tokenizer, while their processes are killed at random. */
@NullMarked
package dev.cleave.benchmarks.chaos;

import org.jspecify.annotations.NullMarked;
