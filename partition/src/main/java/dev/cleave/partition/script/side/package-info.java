/** Chooses the side of each function, class and statement of a script, whatever its language. */
@NullMarked
package dev.cleave.partition.script.side;

import org.jspecify.annotations.NullMarked;
