/** Maven's goals. Each runs the cleave command. */
@NullMarked
package dev.cleave.maven;

import org.jspecify.annotations.NullMarked;
