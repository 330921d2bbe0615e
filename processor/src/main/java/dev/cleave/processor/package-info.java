/**
 * Makes the mistakes that source shows into errors of the compiler, so that an IDE underlines them.
 */
@NullMarked
package dev.cleave.processor;

import org.jspecify.annotations.NullMarked;
