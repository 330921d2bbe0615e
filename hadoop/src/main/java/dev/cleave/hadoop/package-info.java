/** Runs Hadoop's mappers and reducers in enclaves, while Hadoop moves only ciphertext. */
@NullMarked
package dev.cleave.hadoop;

import org.jspecify.annotations.NullMarked;
