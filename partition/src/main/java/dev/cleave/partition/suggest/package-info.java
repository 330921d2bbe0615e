/**
 * Proposes a split from the marked secrets. It plans and checks one set of trusted classes after
 * another as a build would, and keeps the smallest that it finds.
 */
@NullMarked
package dev.cleave.partition.suggest;

import org.jspecify.annotations.NullMarked;
