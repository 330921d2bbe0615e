/**
 * The codecs that are written rather than generated. The schema names each by its factory method,
 * so an enclave links only those that it uses.
 */
@NullMarked
package dev.cleave.boundary.types;

import org.jspecify.annotations.NullMarked;
