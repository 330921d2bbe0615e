/** The JMH cases that call a real enclave, each beside its peers. */
@NullMarked
package dev.cleave.benchmarks;

import org.jspecify.annotations.NullMarked;
