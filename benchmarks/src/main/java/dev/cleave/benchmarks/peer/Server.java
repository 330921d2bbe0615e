package dev.cleave.benchmarks.peer;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A peer's process, and the file through which its client finds it. */
record Server(Process process, Path file) {
  private static final String READY = "ready";

  /** Runs {@code main} with the file's name, and waits until it calls {@link #ready}. */
  static Server start(Class<?> main) throws IOException {
    Path file = Files.createTempDirectory("cleave-peer").resolve("peer");
    Process process = Jvm.start(main, file.toString());
    if (!READY.equals(process.inputReader().readLine())) {
      process.destroy();
      throw new IOException("The server of " + main.getSimpleName() + " did not start.");
    }
    return new Server(process, file);
  }

  /** For the server. It ends with its standard input, so it never outlives its client. */
  static void ready() {
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                System.in.readAllBytes();
                System.exit(0);
              } catch (IOException e) {
                System.exit(1);
              }
            });
    System.out.println(READY);
  }

  void stop() throws IOException, InterruptedException {
    process.getOutputStream().close();
    process.waitFor();
    Files.deleteIfExists(file);
    Files.delete(requireNonNull(file.getParent()));
  }
}
