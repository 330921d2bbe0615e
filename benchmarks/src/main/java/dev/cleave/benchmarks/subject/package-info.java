/** The program that is split. It is built alone, so that JMH is not analysed. */
@NullMarked
package dev.cleave.benchmarks.subject;

import org.jspecify.annotations.NullMarked;
