package dev.cleave.host.process;

import dev.cleave.boundary.Grants;
import dev.cleave.host.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Starts the image's launcher, with an empty environment and a fresh shared region. */
public final class ProcessBackend implements Backend {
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
      check.await();
      return launch(image, region);
    } catch (IOException e) {
      region.unlink();
      throw e;
    }
  }

  private static Running launch(Path image, RegionFile region) throws IOException {
    Path java = image.resolve("runtime/bin/java");
    // Archives and copies often lose the mode bits, which are not measured.
    if (!Files.isExecutable(java) && !java.toFile().setExecutable(true)) {
      throw new IOException(java + " is not executable. Run chmod +x on it.");
    }
    ProcessBuilder builder =
        new ProcessBuilder(java.toString(), "@launcher.options", region.path().toString())
            .directory(image.toFile());
    builder.environment().clear();
    builder.environment().put("LC_CTYPE", "C.UTF-8");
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
