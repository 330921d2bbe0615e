/**
 * The attested channel: TLS that ends in the enclave, and what is said over it. The client library
 * shares its formats. An image has it only if it lists a client.
 */
@NullMarked
package dev.cleave.boundary.remote;

import org.jspecify.annotations.NullMarked;
