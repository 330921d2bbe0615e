package dev.cleave.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.enclave.linux.Landlock;
import dev.cleave.enclave.linux.ThisProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Confines its own thread and then becomes the enclave. Landlock binds only the calling thread and
 * a JVM has many, but the program that this thread executes inherits the rules on all of its own.
 */
public final class Launcher {
  /** The only variable that the enclave's JVM starts with. */
  static final String LOCALE = "LC_CTYPE";

  private static final String JAVA = "runtime/bin/java";

  private Launcher() {}

  /**
   * Runs in the image's folder. The last argument is the path of the shared region, and each one
   * before it names a protection that the kernel may lack.
   */
  public static void main(String[] args) {
    List<String> optional = List.of(args).subList(0, args.length - 1);
    try {
      ThisProcess.tieToHost();
      ThisProcess.forbidCoreDumpsAndPrivileges();
      Descriptors.arrange(args[args.length - 1]);
      Protection.LANDLOCK.apply(() -> Landlock.restrictTo(readable()), optional);
      // The JVM decodes file names by the locale, and the image may lie under a non-ASCII path.
      ThisProcess.execute(List.of(JAVA, "@enclave.options"), List.of(LOCALE + "=C.UTF-8"));
    } catch (IOException e) {
      System.err.println("cleave: " + e.getMessage());
      Runtime.getRuntime().halt(Main.REFUSED);
    }
  }

  /** The image, the entropy devices, and the very system libraries that this JVM has loaded. */
  private static Set<String> readable() throws IOException {
    Set<String> paths =
        new TreeSet<>(List.of(".", "/dev/random", "/dev/urandom", "/etc/ld.so.cache"));
    for (String line : Files.readAllLines(Path.of("/proc/self/maps"), UTF_8)) {
      int slash = line.indexOf('/');
      if (slash >= 0) {
        paths.add(line.substring(slash));
      }
    }
    return paths;
  }
}
