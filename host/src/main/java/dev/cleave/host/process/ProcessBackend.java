package dev.cleave.host.process;

import dev.cleave.boundary.Grants;
import dev.cleave.host.Backend;
import dev.cleave.host.ImageCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Starts the image's launcher, with an empty environment and a fresh shared region. */
public final class ProcessBackend implements Backend {
  private static final String JAVA = "runtime/bin/java";

  @Override
  public Running start(Path image, Check check) throws IOException {
    String system = System.getProperty("os.name", "");
    if (!system.equals("Linux")) {
      throw new IOException(
          "The process back end needs Linux, and this is "
              + system
              + ". For development, build with --backend inline.");
    }
    RegionFile region = RegionFile.create();
    try {
      // The JDK's support for processes is slow to load, and the hash is still under way.
      ProcessHandle unused = ProcessHandle.current();
      ProcessBuilder builder = launcher(image, region);
      check.await();
      return launch(image, builder, region);
    } catch (IOException e) {
      region.unlink();
      throw e;
    }
  }

  private static ProcessBuilder launcher(Path image, RegionFile region) {
    ProcessBuilder builder =
        new ProcessBuilder(
                image.resolve(JAVA).toString(), "@launcher.options", region.path().toString())
            .directory(image.toFile());
    builder.environment().clear();
    builder.environment().put("LC_CTYPE", "C.UTF-8");
    return builder;
  }

  private static Running launch(Path image, ProcessBuilder builder, RegionFile region)
      throws IOException {
    Path java = image.resolve(JAVA);
    // Archives and copies often lose the mode bits, which are not measured.
    if (!Files.isExecutable(java) && !ImageCache.canRun(java)) {
      throw new IOException(
          java
              + " is not executable. Run chmod +x on it. If its file system is mounted noexec, move"
              + " the program or build it with --pack.");
    }
    try {
      for (String name : Grants.read(image.toFile()).of(Grants.Kind.ENV)) {
        String value = System.getenv(name);
        if (value != null) {
          builder.environment().put(Grants.ENVIRONMENT_PREFIX + name, value);
        }
      }
      return EnclaveProcess.start(builder, region);
    } catch (IOException e) {
      throw new IOException(
          e.getMessage()
              + ". The image runs on Linux with the processor and C library that it was built for,"
              + " from a file system that is not mounted noexec.",
          e);
    }
  }
}
