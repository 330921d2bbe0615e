package dev.cleave.enclave.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.enclave.Launcher;
import dev.cleave.enclave.hook.Probes;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Writes what this JVM has reached into the folder that {@code cleave trace} reads. */
public final class Recording {
  public static final String FOLDER_PROPERTY = "cleave.trace";
  public static final String HITS = ".hits";
  public static final String RESOURCES = ".resources";
  public static final String LAUNCHER = "launcher";
  public static final String ENCLAVE = "enclave";

  private Recording() {}

  /** The first argument says which of the two JVMs this is. */
  public static void main(String[] args) throws InterruptedException {
    String[] rest = Arrays.copyOfRange(args, 1, args.length);
    if (args[0].equals(LAUNCHER)) {
      Launcher.launch(rest, () -> write(LAUNCHER));
    } else {
      dev.cleave.boundary.inside.Shutdown.afterHooks(() -> write(ENCLAVE));
      dev.cleave.enclave.Main.main(rest);
    }
  }

  private static void write(String name) {
    String base = System.getProperty(FOLDER_PROPERTY) + "/" + name;
    byte[] hits = Probes.HITS.clone();
    try (OutputStream resources = new FileOutputStream(base + RESOURCES);
        OutputStream methods = new FileOutputStream(base + HITS)) {
      resources.write(String.join("\n", Probes.resources()).getBytes(UTF_8));
      methods.write(hits);
    } catch (IOException e) {
      System.err.println("cleave: the trace cannot be written: " + e.getMessage());
    }
  }
}
