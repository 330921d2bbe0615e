package dev.cleave.shield.internal.job;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Keys, each with its values in runs. */
public interface Groups {
  /** Passes over what is left of the group before. It is null at the end. */
  byte @Nullable [] nextKey() throws IOException;

  /** Some of the key's values, back to back, or null once it has no more. */
  byte @Nullable [] nextRun() throws IOException;
}
