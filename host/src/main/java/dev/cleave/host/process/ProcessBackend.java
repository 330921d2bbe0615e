package dev.cleave.host.process;

import dev.cleave.host.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Starts the image's launcher, with an empty environment and a fresh shared region. */
public final class ProcessBackend implements Backend {
  @Override
  public Running start(Path image) throws IOException {
    String system = System.getProperty("os.name", "");
    if (!system.equals("Linux")) {
      throw new IOException(
          "The process back end needs Linux, and this is "
              + system
              + ". For development, build with --backend inline.");
    }
    Path java = image.resolve("runtime/bin/java");
    // Archives and copies often lose the mode bits, which are not measured.
    if (!Files.isExecutable(java) && !java.toFile().setExecutable(true)) {
      throw new IOException(java + " is not executable. Run chmod +x on it.");
    }
    RegionFile region = RegionFile.create();
    ProcessBuilder builder =
        new ProcessBuilder(java.toString(), "@launcher.options", region.path().toString())
            .directory(image.toFile());
    builder.environment().clear();
    builder.environment().put("LC_CTYPE", "C.UTF-8");
    try {
      return EnclaveProcess.start(builder, region);
    } catch (IOException e) {
      region.unlink();
      throw new IOException(
          e.getMessage()
              + ". The image runs on Linux with the processor and C library that it was built for,"
              + " from a file system that is not mounted noexec.",
          e);
    }
  }
}
