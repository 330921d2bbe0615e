package dev.cleave.attest;

import java.util.concurrent.Callable;

/** For steps of a fixture that cannot fail. */
final class Unchecked {
  private Unchecked() {}

  static <T> T get(Callable<T> step) {
    try {
      return step.call();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
