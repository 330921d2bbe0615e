/** The first process of a virtual machine's guest, which starts the enclave and serves it. */
@NullMarked
package dev.cleave.enclave.vm;

import org.jspecify.annotations.NullMarked;
