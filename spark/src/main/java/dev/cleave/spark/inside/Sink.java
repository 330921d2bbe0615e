package dev.cleave.spark.inside;

import dev.cleave.shield.internal.format.Share;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Encrypts what a stage's last function gives. */
interface Sink {
  void add(@Nullable Object element) throws IOException;

  /** Vouches that the elements are all of the share's. */
  void finish(Share share) throws IOException;
}
