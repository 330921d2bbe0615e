/** What Spark runs in place of the functions. It handles only ciphertext. */
@NullMarked
package dev.cleave.spark.host;

import org.jspecify.annotations.NullMarked;
