/** Says where the split program would not behave as the unsplit one does. */
@NullMarked
package dev.cleave.partition.check;

import org.jspecify.annotations.NullMarked;
