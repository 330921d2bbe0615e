/** The host's half: starts the enclave on first use, and backs the proxies. */
@NullMarked
package dev.cleave.host;

import org.jspecify.annotations.NullMarked;
