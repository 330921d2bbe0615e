/** The inline back end: the enclave is a class loader in the host's JVM, and protects nothing. */
@NullMarked
package dev.cleave.host.inline;

import org.jspecify.annotations.NullMarked;
