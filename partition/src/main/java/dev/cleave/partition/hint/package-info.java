/** What the user, the libraries and traces say about code that only reflection reaches. */
@NullMarked
package dev.cleave.partition.hint;

import org.jspecify.annotations.NullMarked;
