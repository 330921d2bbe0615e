/** Counts what crosses the wall, and shows it through JMX, JFR and {@code cleave run --profile}. */
@NullMarked
package dev.cleave.host.metrics;

import org.jspecify.annotations.NullMarked;
