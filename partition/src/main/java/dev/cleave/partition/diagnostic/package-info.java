/** What the build tells its user: a place, a cause and a fix. */
@NullMarked
package dev.cleave.partition.diagnostic;

import org.jspecify.annotations.NullMarked;
