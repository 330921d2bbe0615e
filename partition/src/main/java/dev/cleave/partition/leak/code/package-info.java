/** A method's code as operations on values, without its stack and locals. */
@NullMarked
package dev.cleave.partition.leak.code;

import org.jspecify.annotations.NullMarked;
