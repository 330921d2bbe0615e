/** Decides what goes into the container image of a service. */
@NullMarked
package dev.cleave.oci;

import org.jspecify.annotations.NullMarked;
