/**
 * Works out which classes can stand in each parameter, result and field that crosses, and how each
 * is taken apart and rebuilt.
 */
@NullMarked
package dev.cleave.partition.crossing;

import org.jspecify.annotations.NullMarked;
