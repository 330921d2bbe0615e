/** The starting points of an image that records what runs. No other image has them. */
@NullMarked
package dev.cleave.enclave.trace;

import org.jspecify.annotations.NullMarked;
