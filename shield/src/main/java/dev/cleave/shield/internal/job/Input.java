package dev.cleave.shield.internal.job;

import dev.cleave.shield.internal.format.Share;
import java.io.IOException;

/** What a task reads. */
public interface Input {
  Share share();

  /** Fails unless the task was given its whole share. Only then may it vouch for its output. */
  void requireWhole() throws IOException;
}
