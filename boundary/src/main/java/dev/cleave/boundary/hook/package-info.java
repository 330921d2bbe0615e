/**
 * Code that the JDK itself calls in an enclave. The build moves this package into java.base, so it
 * uses nothing else.
 */
@NullMarked
package dev.cleave.boundary.hook;

import org.jspecify.annotations.NullMarked;
