/** What the back ends share that run an enclave as a child process. */
@NullMarked
package dev.cleave.host.child;

import org.jspecify.annotations.NullMarked;
