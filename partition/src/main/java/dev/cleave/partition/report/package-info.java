/** What a build says of the trusted code, to people and to tools. */
@NullMarked
package dev.cleave.partition.report;

import org.jspecify.annotations.NullMarked;
