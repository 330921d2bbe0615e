/** What a mapper or reducer sees of Hadoop within an enclave. It is no API. */
@NullMarked
package dev.cleave.hadoop.inside;

import org.jspecify.annotations.NullMarked;
