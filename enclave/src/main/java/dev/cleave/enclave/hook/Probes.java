package dev.cleave.enclave.hook;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** In an image that is being traced, each method marks its own place here when it starts. */
public final class Probes {
  public static final int MOST = 1 << 21;

  @SuppressWarnings(
      "MutablePublicArray") // Instrumented code writes to it before the JDK can run a call.
  public static final byte[] HITS = new byte[MOST];

  private Probes() {}

  public static void resource(@Nullable String name) {
    if (name != null && name.indexOf('\n') < 0) {
      Resources.ALL.add(name);
    }
  }

  public static List<String> resources() {
    return new ArrayList<>(Resources.ALL);
  }

  /** Apart, because the outer class is initialized before the JDK is. */
  private static final class Resources {
    static final Set<String> ALL = ConcurrentHashMap.newKeySet();
  }
}
