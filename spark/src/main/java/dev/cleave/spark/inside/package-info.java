/** Runs a stage's functions in the enclave, with none of Spark but their interfaces. */
@NullMarked
package dev.cleave.spark.inside;

import org.jspecify.annotations.NullMarked;
