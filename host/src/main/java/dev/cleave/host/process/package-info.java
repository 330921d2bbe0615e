/** The process back end: the enclave is a second JVM, confined by the kernel. */
@NullMarked
package dev.cleave.host.process;

import org.jspecify.annotations.NullMarked;
