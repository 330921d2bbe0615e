/** The parts of a task that every engine shares: its job, its input, the shuffle and its result. */
@NullMarked
package dev.cleave.shield.internal.job;

import org.jspecify.annotations.NullMarked;
