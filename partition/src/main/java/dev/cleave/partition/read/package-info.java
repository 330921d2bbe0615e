/**
 * Reads jars, class folders and the JDK into a program whose classes can be looked up and resolved.
 */
@NullMarked
package dev.cleave.partition.read;

import org.jspecify.annotations.NullMarked;
