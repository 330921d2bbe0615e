package dev.cleave.boundary.inside;

import java.util.HashSet;
import java.util.Set;

/**
 * Writes where exceptions were thrown to a service's log. Their messages may hold values, so they
 * are left out.
 */
final class Traces {
  /** A host that keeps causing one failure must not fill the log. */
  private static final long QUIET_NANOS = 60_000_000_000L;

  private static final int MOST_REMEMBERED = 1000;
  private static final int MOST_CAUSES = 8;
  private static final int MOST_FRAMES = 64;

  private final Door door;
  private final Set<String> logged = new HashSet<>();
  private long since = System.nanoTime();

  Traces(Door door) {
    this.door = door;
  }

  void log(String where, Throwable failure) {
    StringBuilder text = new StringBuilder(where).append(" threw ");
    Throwable link = failure;
    for (int i = 0; link != null && i < MOST_CAUSES; i++, link = link.getCause()) {
      text.append(i == 0 ? "" : "\nCaused by: ").append(link.getClass().getName());
      StackTraceElement[] frames = link.getStackTrace();
      for (int at = 0; at < Math.min(frames.length, MOST_FRAMES); at++) {
        StackTraceElement frame = frames[at];
        if (frame.getClassName().startsWith("dev.cleave.generated.")) {
          break;
        }
        text.append("\n\tat ").append(frame.getClassName()).append('.').append(frame.getMethodName());
        text.append('(').append(frame.getFileName()).append(':').append(frame.getLineNumber()).append(')');
      }
    }
    if (isNew(text.toString())) {
      door.log(text.toString());
    }
  }

  private synchronized boolean isNew(String trace) {
    long now = System.nanoTime();
    if (now - since > QUIET_NANOS) {
      since = now;
      logged.clear();
    }
    return logged.size() < MOST_REMEMBERED && logged.add(trace);
  }
}
