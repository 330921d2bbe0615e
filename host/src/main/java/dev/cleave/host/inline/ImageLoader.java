package dev.cleave.host.inline;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** Sees an image's classes and the JDK's. */
final class ImageLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  ImageLoader(Path classes) throws IOException {
    super("enclave", new URL[] {classes.toUri().toURL()}, getPlatformClassLoader());
  }

  /** The image comes first, since the platform's loader would also find the host's modules. */
  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> known = findLoadedClass(name);
      try {
        return known != null ? known : findClass(name);
      } catch (ClassNotFoundException notInImage) {
        return super.loadClass(name, resolve);
      }
    }
  }
}
