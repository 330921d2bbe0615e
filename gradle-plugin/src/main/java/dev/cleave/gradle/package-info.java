/** Gradle's tasks. Each runs the cleave command. */
@NullMarked
package dev.cleave.gradle;

import org.jspecify.annotations.NullMarked;
