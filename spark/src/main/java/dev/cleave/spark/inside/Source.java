package dev.cleave.spark.inside;

import dev.cleave.shield.ShieldException;
import java.io.IOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** An iterator that is written as one method. An element may be null. */
abstract class Source implements Iterator<@Nullable Object> {
  static final Object END = new Object();
  private static final Object UNREAD = new Object();

  private @Nullable Object ahead = UNREAD;
  private boolean failed;

  /** The next element, or {@link #END}. */
  abstract @Nullable Object read() throws IOException;

  @Override
  public final boolean hasNext() {
    if (ahead == UNREAD) {
      requireSound();
      failed = true;
      try {
        ahead = read();
      } catch (IOException e) {
        throw new ShieldException("The task's input has failed.");
      }
      failed = false;
    }
    return ahead != END;
  }

  @Override
  public final @Nullable Object next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    Object element = ahead;
    ahead = UNREAD;
    return element;
  }

  /** A later function may have caught a failure, and gone on without the elements it cost. */
  final void requireSound() {
    if (failed) {
      throw new ShieldException("The task's input has failed before.");
    }
  }
}
