package dev.cleave.host.vm;

import dev.cleave.host.child.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A program of the host that runs a guest. */
public enum Tool {
  QEMU("qemu-system-x86_64", "qemu-system-x86"),
  SWTPM("swtpm", "swtpm");

  public final String program;

  /** What to do where it is missing. */
  public final String fix;

  Tool(String program, String debianPackage) {
    this.program = program;
    fix = "Install it, as with apt-get install " + debianPackage + ".";
  }

  public Path find() throws IOException {
    return Programs.find(program)
        .orElseThrow(
            () ->
                new IOException(
                    "The vm back end needs " + program + ", which is not on the PATH. " + fix));
  }

  /** What it prints of its version. */
  public String version() throws IOException {
    Process process =
        new ProcessBuilder(find().toString(), "--version").redirectErrorStream(true).start();
    try (InputStream said = process.getInputStream()) {
      return new String(said.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  /** It runs in the image's folder, with nothing of the host's environment, under the guard. */
  ProcessBuilder guarded(Path image, List<String> arguments) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(find().toString()).directory(image.toFile());
    builder.command().addAll(arguments);
    builder.environment().clear();
    builder.environment().put("LD_PRELOAD", "./" + Guest.GUARD);
    return builder;
  }

  /** A loader only warns of a library that it cannot load. The guard starts a session. */
  void requireGuarded(ProcessHandle process) throws IOException {
    String number = String.valueOf(process.pid());
    String status = Files.readString(Path.of("/proc", number, "stat"));
    if (!status.substring(status.lastIndexOf(')')).split(" ", -1)[4].equals(number)) {
      throw new IOException(
          program
              + " could not be closed to other programs of this user. Use a dynamically linked"
              + " one, and keep the image on a file system that is not mounted noexec.");
    }
  }
}
