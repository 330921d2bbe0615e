/** Reads {@code cleave.toml} and the options that say the same. */
@NullMarked
package dev.cleave.partition.config;

import org.jspecify.annotations.NullMarked;
