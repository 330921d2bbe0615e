package dev.cleave.cli;

import dev.cleave.partition.Request;
import dev.cleave.partition.Tracer;
import dev.cleave.partition.config.Platform;
import dev.cleave.partition.count.CountedRun;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.hint.Trace;
import dev.cleave.partition.link.Target;
import dev.cleave.partition.script.ScriptTrace;
import dev.cleave.partition.script.Scripts;
import dev.cleave.partition.script.UnsplitRun;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "trace",
    description =
        "Runs a program, and records what its enclave reaches or where a script's secrets go.",
    sortOptions = false,
    footer = {"", "Example:", "  cleave trace app.jar --out app.trace -- sign document.txt"})
final class TraceCommand implements Callable<Integer> {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "The trace to write. One that exists is added to.")
  private Path out = Path.of("");

  @Option(
      names = "--attach",
      description =
          "Do not run it: print the folder of the split program, and write the trace when standard"
              + " input ends.")
  private boolean attach;

  @Option(
      names = "--count",
      description =
          "Run it unsplit, and count the calls between its classes for cleave suggest. This is the"
              + " default while no class is trusted.")
  private boolean count;

  @CommandLine.Mixin private ApplicationOptions application = new ApplicationOptions();

  @Parameters(
      index = "1..*",
      paramLabel = "ARGS",
      description = "The application's arguments, after --.")
  private List<String> arguments = List.of();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (count && attach) {
      throw application.misuse("--count runs the program, and --attach does not. Give one of them");
    }
    Path folder = out.toAbsolutePath().getParent();
    if (folder == null || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new BuildFailure(
          out.toString(),
          "the trace cannot be written there",
          "Give --out a file in a folder that exists and is writable.");
    }
    Request request = request();
    CountDownLatch saved = new CountDownLatch(1);
    try {
      if (Scripts.isScript(request.application())) {
        return followScript(request, saved);
      }
      existing();
      return count || (!attach && CountedRun.isAllThereIs(request))
          ? countCalls(request, saved)
          : recordEnclave(request, saved);
    } finally {
      saved.countDown();
    }
  }

  private int recordEnclave(Request request, CountDownLatch saved)
      throws IOException, InterruptedException {
    try (Tracer tracer = new Tracer()) {
      Path dist = tracer.build(request, new Progress(System.err));
      // A server is stopped with Ctrl-C, and its trace must still be written.
      int status = attach ? offer(dist, tracer) : Dists.run(dist, List.of(), arguments, saved);
      save(tracer.read(), "Build with --trace to use it.");
      return status;
    }
  }

  private int countCalls(Request request, CountDownLatch saved)
      throws IOException, InterruptedException {
    try (CountedRun run = new CountedRun()) {
      List<String> launch = run.prepare(request);
      System.err.println(
          (count ? "The" : "No class is trusted yet, so the")
              + " program runs unsplit to count its calls. No enclave protects its secrets.");
      int status = Dists.runJava(launch, arguments, saved);
      save(run.read(), "Give it to cleave suggest with --trace.");
      return status;
    }
  }

  private int followScript(Request request, CountDownLatch saved)
      throws IOException, InterruptedException {
    if (count || attach) {
      throw application.misuse("--count and --attach are for Java programs, and this is a script");
    }
    ScriptTrace.readAll(earlier());
    try (UnsplitRun run = new UnsplitRun()) {
      List<String> launch =
          run.prepare(request.application(), request.config(), true, new Progress(System.err));
      System.err.println(
          "The script runs unsplit to follow its secrets. No enclave protects them.");
      int status = Dists.runJava(launch, arguments, saved);
      ScriptTrace all = ScriptTrace.readAll(earlier());
      int before = all.lines().size();
      all.lines().addAll(run.read().lines());
      write(all.format(), before, all.lines().size(), "Build with --trace to use it.");
      return status;
    }
  }

  private void save(Trace run, String nextStep) throws IOException {
    // Another run may have added to it meanwhile.
    Trace all = existing();
    int before = all.lines().size() + all.counts().size();
    all.add(run);
    int after = all.lines().size() + all.counts().size();
    write(all.format(), before, after, nextStep);
  }

  private void write(String text, int before, int after, String nextStep) throws IOException {
    Path draft = Files.writeString(out.resolveSibling(out.getFileName() + ".new"), text);
    Files.move(draft, out, StandardCopyOption.ATOMIC_MOVE);
    System.err.printf(
        Locale.ROOT,
        "Wrote %s: %,d lines, %,d of them new. %s%n",
        Diagnostic.plain(out.toString()),
        after,
        after - before,
        nextStep);
  }

  private Request request() {
    Request request =
        application.request(
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            List.of(),
            Optional.empty(),
            Target.all().getFirst(),
            out);
    if (application.targets().isEmpty()) {
      return request;
    }
    if (!application.targets().equals(List.of(Platform.nearest()))) {
      throw application.misuse(
          "A trace runs the image, so on this machine --target can only be " + Platform.nearest());
    }
    return request.on(Platform.nearest(), out);
  }

  private Trace existing() throws IOException {
    return Trace.readAll(earlier());
  }

  private List<Path> earlier() throws IOException {
    return Files.exists(out) && Files.size(out) > 0 ? List.of(out) : List.of();
  }

  private static int offer(Path dist, Tracer tracer) throws IOException, InterruptedException {
    System.out.println(dist);
    System.in.transferTo(OutputStream.nullOutputStream());
    tracer.awaitRecording();
    return 0;
  }
}
