/**
 * Lets SLF4J inside log through the host's loggers. The build adds these classes to the program.
 */
@NullMarked
package dev.cleave.logging;

import org.jspecify.annotations.NullMarked;
