/**
 * Moves messages through shared memory: over lanes while the peer spins, and over rings with a
 * doorbell while it sleeps.
 */
@NullMarked
package dev.cleave.boundary.channel;

import org.jspecify.annotations.NullMarked;
