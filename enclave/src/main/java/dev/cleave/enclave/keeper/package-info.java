/**
 * The process back end's platform: a process beside the enclave that holds the root, as a processor
 * would, and gives the enclave only its own keys. An image has it only if it seals, attests or has
 * secrets.
 */
@NullMarked
package dev.cleave.enclave.keeper;

import org.jspecify.annotations.NullMarked;
