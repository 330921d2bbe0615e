/** Reads the host's JMX beans. It is no part of the API. */
@NullMarked
package dev.cleave.micrometer.internal;

import org.jspecify.annotations.NullMarked;
