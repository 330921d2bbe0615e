package dev.cleave.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cleave.partition.Pipeline;
import dev.cleave.partition.Request;
import dev.cleave.partition.config.Options;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.disk.Folders;
import dev.cleave.partition.link.Target;
import dev.cleave.partition.report.Report;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;

@Command(
    name = "demo",
    description =
        "Splits a small example, and looks for its secret in the host's heap before and after.")
final class DemoCommand implements Callable<Integer> {
  /** The example makes its key at random, in this shape, so nothing but a heap can reveal it. */
  private static final Pattern SECRET = Pattern.compile("vault-key-[0-9a-f]{32}");

  /** The example prints this line when its work is done, and then waits for its input to end. */
  private static final String DONE = "Waiting for input to end.";

  private record Run(List<String> output, Optional<String> secret) {}

  @Override
  public Integer call() throws IOException, InterruptedException, URISyntaxException {
    Path example =
        Path.of(
            com.example.vault.Main.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
    Path folder = Files.createTempDirectory("cleave-demo");
    try {
      System.out.println("1. Splitting examples/token-vault, whose class Vault is @Trusted.\n");
      Path dist = folder.resolve("dist");
      Report report =
          Pipeline.build(
              new Request(
                  example,
                  List.of(),
                  List.of(),
                  Optional.empty(),
                  Options.NONE,
                  Target.all().getFirst(),
                  dist),
              warning -> System.err.println(warning.format("warning")),
              _ -> {});
      System.out.print(Summary.of(report, Optional.empty()).indent(3));

      Run plain =
          run(
              "\n2. Running it plain, and dumping its heap.",
              example,
              folder.resolve("plain.hprof"));
      Run split =
          run(
              "\n3. Running it split, and dumping the host's heap.",
              Dists.hostJar(dist),
              folder.resolve("split.hprof"));
      if (plain.secret().isEmpty()
          || split.secret().isPresent()
          || !plain.output().equals(split.output())) {
        throw new BuildFailure(
            "",
            "the demo did not show what it should; see above",
            "This is a bug. Please report it.");
      }
      System.out.println(
          "\nThe output is the same, and the key is no longer in the application's process.");
      System.out.println("To split your own application, see docs/guide.md.");
      return 0;
    } finally {
      Folders.delete(folder);
    }
  }

  private static Run run(String title, Path jar, Path dump)
      throws IOException, InterruptedException {
    System.out.println(title + "\n");
    Process host =
        new ProcessBuilder(Dists.jdkTool("java"), "-jar", jar.toString(), "--wait")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (BufferedReader lines = host.inputReader(UTF_8)) {
      List<String> output = lines.lines().takeWhile(line -> !line.equals(DONE)).toList();
      output.forEach(line -> System.out.println("   | " + line));
      dumpHeap(host, dump);
      String heap = Files.readString(dump, ISO_8859_1);
      Optional<String> secret = SECRET.matcher(heap).results().map(MatchResult::group).findFirst();
      System.out.println(
          "\n   Heap dump of "
              + (heap.length() >> 10)
              + " KiB: "
              + secret.map(key -> "secret FOUND: " + key).orElse("secret absent."));
      return new Run(output, secret);
    } finally {
      host.destroy();
      host.waitFor();
    }
  }

  /** With {@code -all}, garbage is dumped too, so a secret that only passed through would show. */
  private static void dumpHeap(Process host, Path dump) throws IOException, InterruptedException {
    Process jcmd =
        new ProcessBuilder(
                Dists.jdkTool("jcmd"),
                Long.toString(host.pid()),
                "GC.heap_dump",
                "-all",
                "\"" + dump + "\"")
            .redirectErrorStream(true)
            .start();
    String said = new String(jcmd.getInputStream().readAllBytes(), UTF_8);
    if (jcmd.waitFor() != 0 || !Files.exists(dump)) {
      throw host.isAlive()
          ? new BuildFailure(
              "jcmd",
              "the heap dump failed: " + said.strip().lines().limit(2).collect(joining(" ")),
              "Check that the temporary folder is writable.")
          : new BuildFailure("", "the example ended early", "Its message above names the cause.");
    }
  }
}
