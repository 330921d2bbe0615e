/** Runs a project's JUnit tests against its split program. */
@NullMarked
package dev.cleave.junit;

import org.jspecify.annotations.NullMarked;
