/**
 * Runs the cleave command from a build tool or a test, whose own JVM may be older than the command
 * needs.
 */
@NullMarked
package dev.cleave.tooling;

import org.jspecify.annotations.NullMarked;
