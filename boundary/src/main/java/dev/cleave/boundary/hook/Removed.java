package dev.cleave.boundary.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Notices when code reaches something that the build left out. It tells a listener as well as the
 * code, so that a library which swallows the error cannot hide it.
 */
public final class Removed {
  /**
   * In the JDK's folder: a header line, then the sorted {@link #hash} of each name that was left
   * out.
   */
  public static final String INDEX = "lib/cleave-removed";

  public static final String HEADER = "cleave-removed 1\n";

  /** Set in an image that holds only what traces ran. */
  public static final String TRACED_PROPERTY = "cleave.traced";

  private static volatile @Nullable Predicate<String> listener;
  private static volatile byte @Nullable [] index;

  private Removed() {}

  /**
   * Only the first listener counts, and that is the runtime's. It returns whether a caller will
   * hear.
   */
  public static synchronized void listen(Predicate<String> first) {
    if (listener == null) {
      listener = first;
    }
  }

  /** The whole body of a method that was left out is {@code throw method()}. */
  public static Error method() {
    StackTraceElement caller = new Throwable().getStackTrace()[1];
    boolean alone = caller.getModuleName() != null && !caller.getMethodName().equals("<clinit>");
    String name = caller.getClassName() + "#" + caller.getMethodName();
    return new LinkageError(report(name, "keep", alone ? name : caller.getClassName()));
  }

  @SuppressWarnings("DoNotCallSuggester") // Only the JDK's loaders call it.
  public static void forbidLoader() {
    throw new SecurityException(
        "An enclave loads only the classes of its measured image. Add the jar to the build with"
            + " --classpath.");
  }

  /** A class is looked for, or was not found. */
  public static void type(@Nullable String name) {
    String binary = name == null ? null : name.replace('/', '.');
    if (binary != null && wasRemoved(binary)) {
      report(binary, "keep", binary);
    }
  }

  /** Reflection lists the members of a class. */
  public static void members(Class<?> type) {
    if (type.getClassLoader() != null && wasRemoved(type.getName() + "#")) {
      report(type.getName(), "keep", type.getName());
    }
  }

  /**
   * A method was not found. The JDK and the JVM write {@code a.B.m(}, or {@code a.B: method 'void
   * m(}, and JNI writes {@code La/B;.m(}.
   */
  public static void member(@Nullable String message) {
    int end = message == null ? -1 : message.indexOf('(');
    if (message == null || end < 0) {
      return;
    }
    String member = message.substring(message.lastIndexOf(' ', end) + 1, end);
    int dot = member.lastIndexOf('.');
    String type =
        dot >= 0
            ? member.substring(0, dot)
            : message.substring(0, Math.max(0, message.indexOf(':')));
    if (type.endsWith(";")) {
      type = type.substring(1, type.length() - 1).replace('/', '.');
    }
    String name = type + "#" + member.substring(dot + 1);
    if (wasRemoved(name)) {
      report(name, "keep", name);
    }
  }

  /** A resource is looked for. */
  public static void resource(@Nullable String name) {
    if (name != null && wasRemoved("/" + name)) {
      report("the resource " + name, "resources", name);
    }
  }

  private static String report(String what, String key, String value) {
    String text =
        what
            + " was left out of the enclave. Add "
            + key
            + " = [\""
            + value
            + "\"] to cleave.toml"
            + (System.getProperties() != null && Boolean.getBoolean(TRACED_PROPERTY)
                ? ", or keep less by giving this input to cleave trace"
                : "");
    Predicate<String> told = listener;
    if (told == null || !told.test(text)) {
      print("cleave: " + text + "\n");
    }
    return text;
  }

  /** {@code System.err} may not exist yet, and takes the channel, which may be what failed. */
  private static void print(String line) {
    try {
      new FileOutputStream(FileDescriptor.err).write(line.getBytes(UTF_8));
    } catch (IOException nobodyListens) {
      // The error that is thrown says the same.
    }
  }

  /** FNV-1a. It only has to tell names apart. */
  public static long hash(String name) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < name.length(); i++) {
      hash = (hash ^ name.charAt(i)) * 0x100000001b3L;
    }
    return hash;
  }

  private static boolean wasRemoved(String name) {
    byte[] bytes = index();
    long wanted = hash(name);
    int low = 0;
    int high = (bytes.length - HEADER.length()) / Long.BYTES - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      long found = 0;
      for (int i = 0; i < Long.BYTES; i++) {
        found = found << 8 | (bytes[HEADER.length() + middle * Long.BYTES + i] & 0xff);
      }
      if (found == wanted) {
        return true;
      } else if (found < wanted) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return false;
  }

  private static byte[] index() {
    byte[] known = index;
    if (known == null && System.getProperties() == null) {
      // The JDK is still starting.
      return new byte[0];
    }
    if (known == null) {
      try (InputStream in = new FileInputStream(System.getProperty("java.home") + "/" + INDEX)) {
        known = in.readAllBytes();
      } catch (IOException nothingWasRemoved) {
        known = new byte[0];
      }
      index = known;
    }
    return known;
  }
}
