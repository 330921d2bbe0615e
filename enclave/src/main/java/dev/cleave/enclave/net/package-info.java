/**
 * Granted connections. The enclave cannot connect a socket itself, and asks a broker process that
 * knows the grants.
 */
@NullMarked
package dev.cleave.enclave.net;

import org.jspecify.annotations.NullMarked;
