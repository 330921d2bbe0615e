/** A shield for Spark's functions, and the drivers and UDFs that call it. */
@NullMarked
package dev.cleave.spark;

import org.jspecify.annotations.NullMarked;
