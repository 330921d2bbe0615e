/** Gets the engines that run scripts, and lays them out for a JVM. */
@NullMarked
package dev.cleave.partition.script.engine;

import org.jspecify.annotations.NullMarked;
