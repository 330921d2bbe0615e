/** The {@code cleave} command: parses options, calls the build or the host, and prints. */
@NullMarked
package dev.cleave.cli;

import org.jspecify.annotations.NullMarked;
