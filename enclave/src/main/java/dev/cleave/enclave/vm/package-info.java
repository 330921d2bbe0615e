/** The trusted runtime's part in a virtual machine of its own. */
@NullMarked
package dev.cleave.enclave.vm;

import org.jspecify.annotations.NullMarked;
