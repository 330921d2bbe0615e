/** The encoding in which a script's values cross. */
@NullMarked
package dev.cleave.script.internal.tape;

import org.jspecify.annotations.NullMarked;
