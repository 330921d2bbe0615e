/** A small model for each thing that the JVM or the JDK does behind the code's back. */
@NullMarked
package dev.cleave.partition.feature;

import org.jspecify.annotations.NullMarked;
