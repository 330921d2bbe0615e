package dev.cleave.oci;

import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.disk.Folders;
import dev.cleave.partition.read.CleaveRuntime;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Loads Jib from the folder {@code jib} beside the command's jar. Its many libraries so stay out of
 * the plugins, and out of the service, which runs from the command's class path.
 */
final class JibLoader extends URLClassLoader {
  private static final String PACKAGE = "dev.cleave.oci.jib.";

  private JibLoader(URL[] jars) {
    super(jars, JibLoader.class.getClassLoader());
  }

  static JibLoader beside(Path tool) throws IOException {
    Path folder = tool.resolveSibling("jib");
    if (!Files.isDirectory(folder)) {
      throw new BuildFailure(
          folder.toString(),
          "this copy of Cleave has no Jib, which writes container images",
          "Use ./cleave of a checkout, or bin/cleave of the archive that ./install makes.");
    }
    List<URL> jars =
        new ArrayList<>(List.of(CleaveRuntime.pathOf(JibLoader.class).toUri().toURL()));
    for (Path file : Folders.walk(folder).stream().filter(Files::isRegularFile).sorted().toList()) {
      jars.add(file.toUri().toURL());
    }
    return new JibLoader(jars.toArray(URL[]::new));
  }

  Assembler assembler() {
    try {
      return loadClass(PACKAGE + "JibAssembler")
          .asSubclass(Assembler.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cleave's own jars cannot be loaded", e);
    }
  }

  /** The parent has the classes that use Jib too, but could not link them. */
  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith(PACKAGE)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> known = findLoadedClass(name);
      return known != null ? known : findClass(name);
    }
  }
}
