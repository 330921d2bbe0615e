/** Follows secrets through the code of the enclave, and says where they can leave it. */
@NullMarked
package dev.cleave.partition.leak;

import org.jspecify.annotations.NullMarked;
