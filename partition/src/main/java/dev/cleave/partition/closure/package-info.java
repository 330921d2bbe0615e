/**
 * Whole-program analysis of the enclave, JDK included: which methods can run, given the classes and
 * constants that flow to each call.
 */
@NullMarked
package dev.cleave.partition.closure;

import org.jspecify.annotations.NullMarked;
