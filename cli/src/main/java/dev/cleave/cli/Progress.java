package dev.cleave.cli;

import java.io.PrintStream;
import java.util.Locale;
import java.util.function.Consumer;

/** Prints each stage of a build as it ends, with the time that it took. */
final class Progress implements Consumer<String> {
  private final PrintStream out;
  private long last = System.nanoTime();

  Progress(PrintStream out) {
    this.out = out;
  }

  @Override
  public void accept(String stage) {
    long now = System.nanoTime();
    out.printf(Locale.ROOT, "%s (%.1f s)%n", stage, (now - last) / 1e9);
    last = now;
  }
}
