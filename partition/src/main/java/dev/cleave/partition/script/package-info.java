/**
 * Splits JavaScript and Python: it runs a language's front end, and adds the result and its engine
 * to a build.
 */
@NullMarked
package dev.cleave.partition.script;

import org.jspecify.annotations.NullMarked;
