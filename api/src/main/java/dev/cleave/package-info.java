/**
 * What applications import. A program that uses these types and was not split runs as plain Java.
 */
@NullMarked
package dev.cleave;

import org.jspecify.annotations.NullMarked;
