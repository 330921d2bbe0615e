/** The signing service under load from wrk. */
@NullMarked
package dev.cleave.benchmarks.service;

import org.jspecify.annotations.NullMarked;
