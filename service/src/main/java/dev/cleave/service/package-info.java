/** Runs an enclave as a service. It is the enclave's first host, and lets the others in. */
@NullMarked
package dev.cleave.service;

import org.jspecify.annotations.NullMarked;
