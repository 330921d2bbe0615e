package dev.cleave.cli;

import dev.cleave.shield.DataKey;
import dev.cleave.shield.internal.format.Header;
import dev.cleave.shield.internal.format.Share;
import dev.cleave.shield.internal.job.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "job",
    description = "Says which code a Hadoop or Spark job may run on which encrypted files.",
    footer = {
      "",
      "Example:",
      "  cleave job --input access.enc --step com.acme.Parse --step com.acme.Sum \\",
      "      --set acme.year=2026 --key keys/logs --out sum.job"
    })
final class JobCommand implements Runnable {
  @Option(
      names = "--input",
      required = true,
      paramLabel = "PATH",
      description = "An encrypted file, or a folder of them. May be repeated.")
  private List<Path> inputs = List.of();

  @Option(
      names = "--step",
      required = true,
      paramLabel = "CLASS",
      description = "A class that a shield is attached to. Repeat it for each, in order.")
  private List<String> steps = List.of();

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "A setting that the steps see. May be repeated.")
  private Map<String, String> settings = Map.of();

  @Mixin private DataOptions data = new DataOptions();

  @Override
  public void run() {
    for (String step : steps) {
      if (!step.matches("[\\p{javaJavaIdentifierPart}.]+")) {
        throw new Explained(
            "--step takes one class, as in com.acme.Sum or com.acme.Sales$Sum, not \""
                + step
                + "\".");
      }
    }
    data.write(false, (key, out) -> Job.write(key, chunksOfInputs(key), steps, settings, out));
  }

  private Map<String, Long> chunksOfInputs(DataKey key) throws IOException {
    Map<String, Long> chunks = new LinkedHashMap<>();
    Map<String, List<Share>> results = new LinkedHashMap<>();
    for (Path input : inputs) {
      for (Path path : EncryptedFile.list(input)) {
        EncryptedFile file = EncryptedFile.at(path);
        Header header = file.header();
        if (header.kind.equals(Header.JOB)) {
          throw new IOException(path + " is a job, and holds no data. Keep it out of the inputs.");
        } else if (chunks.put(header.id(), file.chunks(key)) != null) {
          throw new IOException(path + " is among the inputs twice. Remove one copy.");
        } else if (!header.share.equals(Share.ALL)) {
          results.computeIfAbsent(header.origin, _ -> new ArrayList<>()).add(header.share);
        }
      }
    }
    results.values().forEach(parts -> Share.requireWhole(parts, "An input is a job's result, and"));
    return chunks;
  }
}
