package dev.cleave.junit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/**
 * JUnit finds this on the class path. With {@code -Dcleave.tests=split} or {@code trace}, it splits
 * the tests and the program together, and has JUnit load the tests from the result.
 */
public final class SplitSession implements LauncherSessionListener {
  private static final String MODE = "cleave.tests";

  /** A build tool may open several sessions, and they share one enclave. */
  private static @Nullable ClassLoader split;

  private @Nullable ClassLoader outer;

  @Override
  public void launcherSessionOpened(LauncherSession session) {
    String mode = System.getProperty(MODE, "unsplit");
    if (!List.of("unsplit", "split", "trace").contains(mode)) {
      throw new IllegalArgumentException(
          MODE + " is \"" + mode + "\". Set it to split, trace or unsplit.");
    }
    if (!mode.equals("unsplit")) {
      outer = Thread.currentThread().getContextClassLoader();
      Thread.currentThread().setContextClassLoader(loader(mode.equals("trace")));
    }
  }

  private static synchronized ClassLoader loader(boolean trace) {
    if (split == null) {
      try {
        TestBuild build = new TestBuild();
        split =
            new SplitLoader(
                trace ? build.tracing() : build.split(),
                Thread.currentThread().getContextClassLoader());
      } catch (IOException e) {
        throw new UncheckedIOException("Cleave cannot split the tests: " + e.getMessage(), e);
      }
    }
    return split;
  }

  @Override
  public void launcherSessionClosed(LauncherSession session) {
    if (outer != null) {
      Thread.currentThread().setContextClassLoader(outer);
    }
  }
}
