/** Links the JDK runtime of an enclave, and writes the rest of its image for a back end. */
@NullMarked
package dev.cleave.partition.link;

import org.jspecify.annotations.NullMarked;
