package dev.cleave.junit;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Prefers the split program's classes to the originals. JUnit's own are not among them, and so stay
 * shared.
 */
final class SplitLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  SplitLoader(Path dist, @Nullable ClassLoader originals) throws IOException {
    super("cleave-split", new URL[] {dist.resolve("host.jar").toUri().toURL()}, originals);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> known = findLoadedClass(name);
      if (known != null) {
        return known;
      }
      String file = name.replace('.', '/') + ".class";
      return findResource(file) != null && getPlatformClassLoader().getResource(file) == null
          ? findClass(name)
          : super.loadClass(name, resolve);
    }
  }
}
