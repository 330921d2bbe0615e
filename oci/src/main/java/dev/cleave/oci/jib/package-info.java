/** Reads and writes container images with Jib. Only a {@code JibLoader} can load it. */
@NullMarked
package dev.cleave.oci.jib;

import org.jspecify.annotations.NullMarked;
