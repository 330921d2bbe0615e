/** A JCA provider whose private keys are handles to keys in an enclave. */
@NullMarked
package dev.cleave.keys;

import org.jspecify.annotations.NullMarked;
