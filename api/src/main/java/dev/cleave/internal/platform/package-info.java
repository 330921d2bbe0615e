/**
 * Sealing, evidence and secrets, over a platform that holds the root key. It is in the API so that
 * an unsplit program has them too.
 */
@NullMarked
package dev.cleave.internal.platform;

import org.jspecify.annotations.NullMarked;
