package dev.cleave.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.openjdk.jmh.runner.options.CommandLineOptions;

/** Takes the arguments of {@code benchmarks/run}, and prints the table. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws Exception {
    List<String> words = List.of(args);
    List<Case> chosen =
        words.stream()
            .filter(word -> !word.equals("quick"))
            .map(word -> Case.valueOf(word.toUpperCase(Locale.ROOT)))
            .toList();
    String[] overrides =
        Pattern.compile("\\s+")
            .splitAsStream(System.getenv().getOrDefault("JMH_OPTS", ""))
            .filter(word -> !word.isEmpty())
            .toArray(String[]::new);
    Harness jmh = new Harness(words.contains("quick"), new CommandLineOptions(overrides));
    List<Row> rows = new ArrayList<>();
    for (Case each : chosen.isEmpty() ? List.of(Case.values()) : chosen) {
      rows.addAll(each.measure(jmh));
    }
    System.err.println();
    System.out.println(Row.HEADER);
    rows.forEach(row -> System.out.println(row.markdown()));
  }
}
