package dev.cleave.host.process;

import dev.cleave.boundary.Grants;
import dev.cleave.host.Backend;
import dev.cleave.host.ImageCache;
import dev.cleave.host.Launch;
import dev.cleave.host.Listing;
import dev.cleave.host.child.EnclaveProcess;
import dev.cleave.host.child.Executable;
import dev.cleave.host.child.RegionFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Starts the image's launcher, with an empty environment and a fresh shared region. */
public final class ProcessBackend implements Backend {
  /** Names the options of the JVM that keeps the root key, in an image that needs one. */
  public static final String KEEPER = "keeper";

  private static final String JAVA = "runtime/bin/java";

  @Override
  public Running start(Launch launch, Check check) throws IOException {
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
      ProcessBuilder builder = launcher(launch, region);
      check.await();
      return launch(launch.image(), builder, region);
    } catch (IOException e) {
      region.unlink();
      throw e;
    }
  }

  /** Whether this back end can start the image. */
  public static boolean runs(Listing image) {
    return image.hashes().containsKey("launcher.options");
  }

  public static boolean needsRoot(Listing image) {
    return image.hashes().containsKey(KEEPER + ".options");
  }

  private static ProcessBuilder launcher(Launch launch, RegionFile region) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                launch.image().resolve(JAVA).toString(),
                "@launcher.options",
                region.path().toString(),
                Objects.toString(launch.hosts(), "")));
    if (needsRoot(launch.listing())) {
      command.addAll(launch.identity());
      command.add(launch.state().toString());
      command.add(Path.of(launch.tpm()).toAbsolutePath().toString());
    }
    ProcessBuilder builder = new ProcessBuilder(command).directory(launch.image().toFile());
    builder.environment().clear();
    builder.environment().put("LC_CTYPE", "C.UTF-8");
    return builder;
  }

  /** Starts the image's JVM on this machine, with the variables that are granted. */
  public static EnclaveProcess launch(Path image, ProcessBuilder builder, RegionFile region)
      throws IOException {
    Path java = image.resolve(JAVA);
    Executable.read(java).requireThisMachine();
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
