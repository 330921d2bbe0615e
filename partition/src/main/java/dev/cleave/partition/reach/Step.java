package dev.cleave.partition.reach;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One line of a chain: a root, or a place in the source after those before it. Identity is
 * equality.
 */
public final class Step {
  private final @Nullable Step from;
  private final Supplier<String> text;

  public Step(@Nullable Step from, String text) {
    this(from, () -> text);
  }

  /** Most steps are never shown, so their text is made late. */
  public Step(@Nullable Step from, Supplier<String> text) {
    this.from = from;
    this.text = text;
  }

  public @Nullable Step from() {
    return from;
  }

  public String text() {
    return text.get();
  }
}
