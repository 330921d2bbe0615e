package dev.cleave.hostile.app;

import java.util.concurrent.atomic.AtomicInteger;

/** A listed class that tells when its code has run. */
public record Gadget(int id) {
  public static final AtomicInteger BUILT = new AtomicInteger();

  public Gadget {
    BUILT.incrementAndGet();
  }
}
