package dev.cleave.hadoop.inside;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Takes what a mapper or a reducer writes. */
interface Collector {
  void write(@Nullable Object key, @Nullable Object value) throws IOException;
}
