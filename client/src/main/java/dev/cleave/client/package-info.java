/**
 * Reaches an enclave from afar, over TLS that ends inside it. Start at {@link
 * dev.cleave.client.AttestedChannel}.
 */
@NullMarked
package dev.cleave.client;

import org.jspecify.annotations.NullMarked;
