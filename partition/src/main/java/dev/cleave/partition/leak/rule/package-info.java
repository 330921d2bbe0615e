/**
 * What methods whose code is not followed do with secrets. {@code flow-rules.txt} gives the
 * notation.
 */
@NullMarked
package dev.cleave.partition.leak.rule;

import org.jspecify.annotations.NullMarked;
