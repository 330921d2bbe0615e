/** The Linux system calls that confine a process, on x86-64 and aarch64. */
@NullMarked
package dev.cleave.enclave.linux;

import org.jspecify.annotations.NullMarked;
