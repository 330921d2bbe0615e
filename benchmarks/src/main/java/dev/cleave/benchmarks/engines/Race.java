package dev.cleave.benchmarks.engines;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * {@code TITLE ROUNDS (-- NAME COMMAND...)...}: runs the commands in turn, round after round, and
 * prints a Markdown table. The first is the peer, and all must print the results that it does.
 */
public final class Race {
  private Race() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Map<String, List<String>> commands = new LinkedHashMap<>();
    List<String> command = new ArrayList<>();
    for (int i = 2; i < args.length; i++) {
      if (args[i].equals("--")) {
        command = new ArrayList<>();
        commands.put(args[++i], command);
      } else {
        command.add(args[i]);
      }
    }
    Map<String, List<Trial>> trials = new LinkedHashMap<>();
    for (int round = Integer.parseInt(args[1]); round > 0; round--) {
      for (Map.Entry<String, List<String>> named : commands.entrySet()) {
        trials
            .computeIfAbsent(named.getKey(), _ -> new ArrayList<>())
            .add(Trial.of(named.getValue()));
      }
    }
    List<Trial> peer = trials.values().iterator().next();
    if (trials.values().stream()
        .flatMap(List::stream)
        .anyMatch(trial -> !trial.results().equals(peer.getFirst().results()))) {
      throw new IOException("The results differ: " + trials);
    }
    System.out.printf(
        "%n| %s | Part | Median, s | Range, s | Ratio | Host, MB | Enclave, MB |%n%s|%n",
        args[0], "|---".repeat(7));
    trials.forEach((name, runs) -> print(name, runs, peer));
  }

  private static void print(String name, List<Trial> runs, List<Trial> peer) {
    for (String part : runs.getFirst().seconds().keySet()) {
      ToDoubleFunction<Trial> seconds = trial -> trial.seconds().getOrDefault(part, Double.NaN);
      var range = runs.stream().mapToDouble(seconds).summaryStatistics();
      System.out.printf(
          Locale.ROOT,
          "| %s | %s | %.3f | %.3f to %.3f | %.3f | %.0f | %.0f |%n",
          name,
          part,
          median(runs, seconds),
          range.getMin(),
          range.getMax(),
          median(runs, seconds) / median(peer, seconds),
          median(runs, Trial::hostMegabytes),
          median(runs, Trial::enclaveMegabytes));
    }
  }

  private static double median(List<Trial> runs, ToDoubleFunction<Trial> measure) {
    return runs.stream().mapToDouble(measure).sorted().toArray()[runs.size() / 2];
  }
}
