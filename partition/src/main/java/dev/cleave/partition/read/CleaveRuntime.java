package dev.cleave.partition.read;

import dev.cleave.boundary.Side;
import dev.cleave.host.Connection;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The classes of Cleave that go into a split program, read from the tool's own class path. */
public final class CleaveRuntime {
  private CleaveRuntime() {}

  public static List<JavaClass> of(Side side) {
    Class<?> own = side == Side.HOST ? Connection.class : dev.cleave.enclave.Main.class;
    return Stream.of(dev.cleave.Trusted.class, Side.class, own)
        .flatMap(member -> module(member).stream())
        .toList();
  }

  /** The jar of one of Cleave's own classes. */
  public static Path pathOf(Class<?> member) {
    try {
      return Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException("Cleave's own jars cannot be found", e);
    }
  }

  /** The classes of the jar that holds one, in its package and below. */
  public static List<JavaClass> module(Class<?> member) {
    String prefix = member.getPackageName().replace('.', '/') + "/";
    try (Container container = Container.open(pathOf(member))) {
      return container.names().stream()
          .filter(
              name ->
                  name.startsWith(prefix)
                      && name.endsWith(".class")
                      && !name.endsWith("-info.class"))
          .sorted()
          .map(name -> new JavaClass(new Origin.Cleave(), container.read(name)))
          .toList();
    } catch (IOException e) {
      throw new IllegalStateException("Cleave's own jars cannot be read", e);
    }
  }
}
