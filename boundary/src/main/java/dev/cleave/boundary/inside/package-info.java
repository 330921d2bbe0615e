/**
 * The enclave's end of a connection. It is here, at Java 17, because the inline back end runs it on
 * the host's JVM.
 */
@NullMarked
package dev.cleave.boundary.inside;

import org.jspecify.annotations.NullMarked;
