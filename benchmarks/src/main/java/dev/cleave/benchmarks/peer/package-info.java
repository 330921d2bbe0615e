/** Other ways to call a process. Each peer is a JMH state that starts its own server. */
@NullMarked
package dev.cleave.benchmarks.peer;

import org.jspecify.annotations.NullMarked;
