package dev.cleave.partition.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.cleave.partition.leak.Findings.Step;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lines for comparing two builds' secrets, in which code that only moved is no change. */
final class SecretChanges {
  private SecretChanges() {}

  static Stream<String> mode(SecretFlows secrets) {
    return Stream.of(secrets.mode() + (secrets.enforced() ? "" : ", not enforced"));
  }

  static Stream<String> sources(SecretFlows secrets) {
    return secrets.sources().stream().map(SecretChanges::line);
  }

  static Stream<String> releases(SecretFlows secrets) {
    return secrets.releases().stream()
        .map(
            release ->
                release.at().place()
                    + ": "
                    + release.message()
                    + (release.path().isEmpty()
                        ? ""
                        : ", from " + line(release.path().getFirst())));
  }

  static Stream<String> leaks(SecretFlows secrets) {
    return secrets.leaks().stream()
        .map(leak -> leak.path().getLast().place() + ": " + leak.message());
  }

  private static String line(Step step) {
    return step.place() + ": " + step.what();
  }

  /**
   * The lines of one build, less those of which the other has as many but for their line numbers.
   * So a second declassification in a method still shows.
   */
  static Stream<String> unmatched(
      Report one, Report other, Function<SecretFlows, Stream<String>> lines) {
    Map<String, Set<String>> others = alike(other, lines);
    return alike(one, lines).entrySet().stream()
        .filter(
            group ->
                group.getValue().size() != others.getOrDefault(group.getKey(), Set.of()).size())
        .flatMap(group -> group.getValue().stream());
  }

  private static Map<String, Set<String>> alike(
      Report report, Function<SecretFlows, Stream<String>> lines) {
    return Stream.ofNullable(report.secrets())
        .flatMap(lines)
        .collect(groupingBy(line -> line.replaceAll(":\\d+\\)", ")"), toSet()));
  }
}
