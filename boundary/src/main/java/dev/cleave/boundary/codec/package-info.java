/**
 * Turns object graphs into messages and back, for the classes that the build listed and no others.
 */
@NullMarked
package dev.cleave.boundary.codec;

import org.jspecify.annotations.NullMarked;
