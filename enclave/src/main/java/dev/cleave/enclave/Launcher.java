package dev.cleave.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.boundary.Grants;
import dev.cleave.enclave.keeper.Keeper;
import dev.cleave.enclave.linux.Companion;
import dev.cleave.enclave.linux.Landlock;
import dev.cleave.enclave.linux.ThisProcess;
import dev.cleave.internal.platform.Platforms;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Confines its own thread and then becomes the enclave. Landlock binds only the calling thread and
 * a JVM has many, but the program that this thread executes inherits the rules on all of its own.
 */
public final class Launcher {
  /** The only variable that the enclave's JVM starts with. */
  static final String LOCALE = "LC_CTYPE";

  public static final String UTF_8_LOCALE = LOCALE + "=C.UTF-8";

  /**
   * Set where connections are granted. It is a property, so that other images lose the broker's
   * code.
   */
  public static final String BROKER_PROPERTY = "cleave.broker";

  /** The system libraries that the image's own native libraries need, joined by colons. */
  public static final String LIBRARIES_PROPERTY = "cleave.libraries";

  public static final String JAVA = "runtime/bin/java";

  private Launcher() {}

  /**
   * Runs in the image's folder. Each of the first arguments names a protection that the kernel may
   * lack. Then come the absolute path of the shared region, the folder through which hosts attach
   * to a service or else nothing, and the arguments of the {@link Keeper}.
   */
  public static void main(String[] args) {
    launch(args, () -> {});
  }

  /** {@code last} runs just before this JVM is replaced. */
  public static void launch(String[] args, Runnable last) {
    int region = 0;
    while (!args[region].startsWith("/")) {
      region++;
    }
    List<String> optional = List.of(args).subList(0, region);
    String hosts = args[region + 1];
    try {
      ThisProcess.tieToHost();
      ThisProcess.forbidCoreDumpsAndPrivileges();
      Grants grants = Grants.read(new File("."));
      Descriptors.closeOnExecution();
      if (Boolean.getBoolean(BROKER_PROPERTY)) {
        Companion.spawn(Companion.BROKER, Companion.PACKETS, List.of(JAVA, "@broker.options"));
      }
      if (Boolean.getBoolean(Platforms.PROPERTY)) {
        List<String> keeper = new ArrayList<>(List.of(JAVA, "@keeper.options"));
        keeper.addAll(List.of(args).subList(region + 2, args.length));
        Companion.spawn(Companion.PLATFORM, Companion.STREAM, keeper);
      }
      Descriptors.arrange(args[region]);
      List<String> writable = writable(grants);
      if (!hosts.isEmpty()) {
        Descriptors.passOnHosts(hosts);
        writable.add(hosts);
      }
      Protection.LANDLOCK.apply(() -> Landlock.restrictTo(readable(grants), writable), optional);
      // The JVM decodes file names by the locale, and the image may lie under a non-ASCII path.
      List<String> inherited = new ArrayList<>();
      for (String name : grants.of(Grants.Kind.ENV)) {
        inherited.add(Grants.ENVIRONMENT_PREFIX + name);
      }
      last.run();
      ThisProcess.execute(List.of(JAVA, "@enclave.options"), UTF_8_LOCALE, inherited);
    } catch (IOException e) {
      Main.refuse(e);
    }
  }

  /**
   * The image, the entropy devices, the very system libraries that this JVM has loaded, and the
   * grants.
   */
  private static Set<String> readable(Grants grants) throws IOException {
    Set<String> paths =
        new HashSet<>(List.of(".", "/dev/random", "/dev/urandom", "/etc/ld.so.cache"));
    paths.addAll(grants.of(Grants.Kind.READ));
    if (grants.has(Grants.Kind.CONNECT)) {
      // The JDK reads if_inet6 there to learn whether there is IPv6. A rule for that file alone
      // would not hold, as the kernel makes it anew for each look-up.
      paths.add("/proc/net");
    }
    for (String library : System.getProperty(LIBRARIES_PROPERTY, "").split(":", -1)) {
      if (!library.isEmpty()) {
        ThisProcess.loadLibrary(library);
      }
    }
    try (InputStream maps = new FileInputStream("/proc/self/maps")) {
      // The stream's own bulk methods ask for a length, which this file has not.
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      byte[] piece = new byte[1 << 13];
      for (int count; (count = maps.read(piece)) >= 0; ) {
        text.write(piece, 0, count);
      }
      for (String line : text.toString(UTF_8).split("\n", -1)) {
        int slash = line.indexOf('/');
        if (slash >= 0) {
          paths.add(line.substring(slash));
        }
      }
    }
    return paths;
  }

  /** The granted paths that may be written. It fails if one does not exist. */
  public static List<String> writable(Grants grants) throws IOException {
    List<String> paths = new ArrayList<>(grants.of(Grants.Kind.WRITE));
    paths.addAll(grants.of(Grants.Kind.DEVICES));
    for (String path : paths) {
      if (!new File(path).exists()) {
        throw Grants.missing(path);
      }
    }
    return paths;
  }
}
