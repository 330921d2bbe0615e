/**
 * Embeds GraalJS and GraalPy. The rest of Cleave reaches this package by name and through types of
 * the JDK alone, so that no build analyses an engine.
 */
@NullMarked
package dev.cleave.polyglot;

import org.jspecify.annotations.NullMarked;
