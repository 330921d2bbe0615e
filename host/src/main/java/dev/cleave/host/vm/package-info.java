/** Runs an enclave in a virtual machine under QEMU. */
@NullMarked
package dev.cleave.host.vm;

import org.jspecify.annotations.NullMarked;
