/** The vm back end: the enclave is a guest of QEMU. */
@NullMarked
package dev.cleave.host.vm;

import org.jspecify.annotations.NullMarked;
