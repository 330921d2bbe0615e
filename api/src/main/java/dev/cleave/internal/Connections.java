package dev.cleave.internal;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The connections that this copy of the API can release proxies of. */
public final class Connections {
  private static final List<Consumer<Object>> releasers = new CopyOnWriteArrayList<>();

  private Connections() {}

  public static void add(Consumer<Object> releaser) {
    releasers.add(releaser);
  }

  public static void release(Object proxy) {
    for (Consumer<Object> releaser : releasers) {
      releaser.accept(proxy);
    }
  }
}
