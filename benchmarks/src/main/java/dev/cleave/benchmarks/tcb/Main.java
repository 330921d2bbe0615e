package dev.cleave.benchmarks.tcb;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Takes the cleave command, the service's jar, ProGuard's class path and a folder to work in.
 * Prints the tables.
 */
public final class Main {
  private static final int LAUNCHES = 11;
  private static final int SMALL_TREE = 2000;
  private static final Pattern METHODS =
      Pattern.compile("\"tcb\": \\{\\s*\"classes\": \\d+,\\s*\"methods\": (\\d+)");

  private final String cleave;
  private final Path service;
  private final Path work;

  private Main(String[] args) {
    cleave = args[0];
    service = Path.of(args[1]);
    work = Path.of(args[3]);
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Main main = new Main(args);
    main.compare(args[2]);
    System.out.println("\n| Figure | Cleave | Target |\n|---|---|---|");
    main.launch();
    main.scale();
  }

  private Run cleave(Object... arguments) throws IOException, InterruptedException {
    return Run.of(
        Map.of("XDG_CACHE_HOME", work.resolve("cache").toString(), "CLEAVE_OPTS", "-Xmx2g"),
        Stream.concat(Stream.of(cleave), Stream.of(arguments)).toArray());
  }

  private static long methods(Path dist) throws IOException {
    return Long.parseLong(
        METHODS
            .matcher(Files.readString(dist.resolve("report.json")))
            .results()
            .findFirst()
            .orElseThrow()
            .group(1));
  }

  private static void row(String format, Object... values) {
    System.out.printf(Locale.ROOT, "| " + format + " |%n", values);
  }

  private void compare(String proGuard) throws IOException, InterruptedException {
    System.out.println(
        "| Tool | Method bodies | Analysis and shredding | Whole run |\n|---|---|---|---|");
    Path host = Subjects.signer(work.resolve("host"), service, "");
    Path trace = work.resolve("trace");
    cleave("trace", host, "--classpath", service, "--out", trace, "--", "sign");
    for (String mode : List.of("sound", "traced")) {
      Path dist = work.resolve(mode);
      Run run =
          mode.equals("sound")
              ? cleave("build", service, "--out", dist)
              : cleave("build", service, "--out", dist, "--shred", mode, "--trace", trace);
      row(
          "Cleave, `%s` | %,d | %.1f s | %.1f s",
          mode, methods(dist), run.stageSeconds("Planned|Shredded"), run.seconds());
    }
    Peers peers = new Peers(work, service);
    Peers.Outcome linked = peers.jlink();
    row("jlink alone | %,d | | %.1f s", linked.methods(), linked.seconds());
    Peers.Outcome shrunk = peers.proGuard(proGuard);
    row("ProGuard | %,d | %.1f s | %2$.1f s", shrunk.methods(), shrunk.seconds());
    String r8 = System.getenv("R8_JAR");
    if (r8 == null) {
      System.err.println("Skipping R8. Set R8_JAR to its jar to run it.");
    } else {
      shrunk = peers.r8(r8);
      row("R8 | %,d | %.1f s | %2$.1f s", shrunk.methods(), shrunk.seconds());
    }
  }

  private void launch() throws IOException, InterruptedException {
    Path dist = work.resolve("launch");
    cleave(
        "build",
        Subjects.signer(work.resolve("host"), service, ""),
        "--classpath",
        service,
        "--out",
        dist);
    Run again =
        cleave(
            "build",
            Subjects.signer(work.resolve("host"), service, " bytes"),
            "--classpath",
            service,
            "--out",
            dist);
    row(
        "a rebuild after a change to the host | %s | skips the link",
        again.printed("Reused") ? "skips the link" : "links again");
    Path hello = Subjects.hello(work.resolve("hello"));
    double[] bare = new double[LAUNCHES];
    double[] split = new double[LAUNCHES];
    for (int i = 0; i < LAUNCHES; i++) {
      bare[i] = Run.java("-cp", hello, "Main").firstLineMillis();
      split[i] = Run.java("-jar", dist.resolve("host.jar")).firstLineMillis();
    }
    Arrays.sort(bare);
    Arrays.sort(split);
    row(
        "launch to first reply | %.0f ms, %.1f× hello world's %.0f ms | at most 12×",
        split[LAUNCHES / 2], split[LAUNCHES / 2] / bare[LAUNCHES / 2], bare[LAUNCHES / 2]);

    Process host =
        new ProcessBuilder(
                Run.JDK.resolve("bin/java").toString(),
                "-jar",
                dist.resolve("host.jar").toString(),
                "sign")
            .start();
    try (BufferedReader out = host.inputReader()) {
      out.readLine();
      out.readLine();
      Thread.sleep(8000);
      row(
          "idle enclave, after making a key and signing | %d MB resident | at most 64 MB",
          Run.megabytes(host.children().findFirst().orElseThrow().pid(), "VmRSS"));
    } finally {
      host.destroy();
    }
  }

  private void scale() throws IOException, InterruptedException {
    Run small =
        cleave(
            "build",
            Subjects.tree(work.resolve("small"), SMALL_TREE),
            "--out",
            work.resolve("small/dist"));
    Run large =
        cleave(
            "build",
            Subjects.tree(work.resolve("large"), 10 * SMALL_TREE),
            "--out",
            work.resolve("large/dist"));
    row(
        "%,d classes inside, against %,d | %.1f× the time (%.0f s), %.1f× the memory | about 10× at"
            + " most",
        10 * SMALL_TREE,
        SMALL_TREE,
        large.seconds() / small.seconds(),
        large.seconds(),
        (double) large.peakMegabytes() / small.peakMegabytes());
  }
}
