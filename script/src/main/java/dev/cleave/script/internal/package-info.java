/** The Java on each side of a script's boundary. It is no API. */
@NullMarked
package dev.cleave.script.internal;

import org.jspecify.annotations.NullMarked;
