/**
 * What instrumented code calls to follow secrets as the enclave runs. An image has it only where
 * the build could not decide.
 */
@NullMarked
package dev.cleave.boundary.track;

import org.jspecify.annotations.NullMarked;
