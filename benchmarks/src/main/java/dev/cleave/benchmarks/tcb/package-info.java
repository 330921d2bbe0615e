/**
 * Measures the trusted code of the signing service, its build and its start, beside other tools.
 */
@NullMarked
package dev.cleave.benchmarks.tcb;

import org.jspecify.annotations.NullMarked;
