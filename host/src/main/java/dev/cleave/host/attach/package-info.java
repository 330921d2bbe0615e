/** How a host attaches to an enclave that runs as a service. */
@NullMarked
package dev.cleave.host.attach;

import org.jspecify.annotations.NullMarked;
