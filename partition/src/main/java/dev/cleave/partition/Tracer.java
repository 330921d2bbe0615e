package dev.cleave.partition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.enclave.hook.Probes;
import dev.cleave.enclave.trace.Recording;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.disk.Folders;
import dev.cleave.partition.hint.Trace;
import dev.cleave.partition.report.Report;
import dev.cleave.partition.shred.Instrumented;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Builds an unshredded image that records what it reaches, and turns its recording into a {@link
 * Trace}.
 */
public final class Tracer implements AutoCloseable {
  /** The JVM's own list of the classes that it loads. */
  public static final String CLASS_LOG = ".classes";

  private final Path folder = Files.createTempDirectory("cleave-trace").toRealPath();
  private final Path recording = Files.createDirectory(folder.resolve("recording"));

  private String jdk = "";

  public Tracer() throws IOException {}

  /** Returns the folder of the program to run. */
  public Path build(Request request, Consumer<String> progress) {
    Path dist = folder.resolve("dist");
    Report report =
        Pipeline.build(
            new Request(
                request.application(),
                request.libraries(),
                List.of(),
                request.config(),
                request.options().recordingIn(recording),
                request.target(),
                dist),
            _ -> {},
            progress);
    jdk = requireNonNull(report.jdk()).name();
    return dist;
  }

  /** Waits a little for an enclave that has started, and whose host is ending. */
  public void awaitRecording() throws InterruptedException {
    File hits = recording.resolve(Recording.ENCLAVE + Recording.HITS).toFile();
    boolean started = Files.exists(recording.resolve(Recording.LAUNCHER + Recording.HITS));
    for (int tenths = 0; started && hits.length() < Probes.MOST && tenths < 200; tenths++) {
      Thread.sleep(100);
    }
  }

  /** After the program has ended. Cleave's own classes are left out, as every image has them. */
  public Trace read() throws IOException {
    if (!Files.exists(recording.resolve(Recording.ENCLAVE + Recording.HITS))) {
      throw new BuildFailure(
          "",
          "nothing was recorded: the program never called into the enclave, or it was killed",
          "Give it arguments that make it use its trusted classes, and let it exit or stop it with"
              + " Ctrl-C.");
    }
    NavigableSet<String> lines = new TreeSet<>(List.of(Trace.JDK + jdk));
    List<String> names = Files.readAllLines(recording.resolve(Instrumented.NAMES));
    Set<String> existing =
        new HashSet<>(Files.readAllLines(recording.resolve(Instrumented.CONTENTS)));
    for (String jvm : List.of(Recording.LAUNCHER, Recording.ENCLAVE)) {
      byte[] hits = Files.readAllBytes(recording.resolve(jvm + Recording.HITS));
      IntStream.range(0, Math.min(names.size(), hits.length))
          .filter(i -> hits[i] != 0)
          .forEach(i -> lines.add(names.get(i)));
      Files.readAllLines(recording.resolve(jvm + CLASS_LOG), UTF_8).stream()
          .map(line -> Trace.LOAD + line.strip().replaceFirst(" .*", ""))
          .filter(existing::contains)
          .forEach(lines::add);
      Files.readAllLines(recording.resolve(jvm + Recording.RESOURCES)).stream()
          .map(name -> Trace.RESOURCE + name)
          .filter(existing::contains)
          .forEach(lines::add);
    }
    return new Trace(lines);
  }

  @Override
  public void close() throws IOException {
    Folders.delete(folder);
  }
}
