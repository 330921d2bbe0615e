/** The formats and tasks through which Hadoop carries ciphertext. It is no API. */
@NullMarked
package dev.cleave.hadoop.host;

import org.jspecify.annotations.NullMarked;
