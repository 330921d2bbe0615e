/**
 * Calls across the wall, the same in both directions: who waits for which message, and which thread
 * runs a call.
 */
@NullMarked
package dev.cleave.boundary.call;

import org.jspecify.annotations.NullMarked;
