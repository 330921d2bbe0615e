package dev.cleave.partition.report;

import dev.cleave.partition.config.FlowMode;
import dev.cleave.partition.leak.Findings;
import dev.cleave.partition.leak.Findings.Step;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** {@link Findings} as the reports hold them. As JSON it is {@code secrets} in report.json. */
public record SecretFlows(
    String mode,
    boolean enforced,
    List<Step> sources,
    List<Leak> leaks,
    List<Release> releases,
    List<String> unfollowed) {
  /** A secret's path, from its source to an exit. */
  public record Leak(String way, String exit, boolean implicit, List<Step> path) {
    String message() {
      return "a secret reaches " + exit + (implicit ? ", through a branch on it" : "");
    }
  }

  /** A place where a secret becomes public, and the path there if any secret takes one. */
  public record Release(String how, Step at, List<Step> path) {
    String message() {
      return path.isEmpty()
          ? "no secret reaches this declassification"
          : how.equals(word(Findings.How.PUBLIC_KEY))
              ? "a public key is taken from a secret"
              : "a secret is " + how;
    }
  }

  public static SecretFlows of(Findings findings) {
    return new SecretFlows(
        findings.mode().toString(),
        findings.enforced(),
        findings.sources(),
        findings.leaks().stream().map(SecretFlows::of).toList(),
        findings.releases().stream()
            .map(release -> new Release(word(release.how()), release.at(), release.path()))
            .toList(),
        findings.unfollowed());
  }

  static Leak of(Findings.Leak leak) {
    return new Leak(word(leak.way()), leak.exit(), leak.implicit(), leak.path());
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** For what was read from a file. It may also throw where a part is missing. */
  boolean isWhole() {
    return Stream.of(mode, sources).allMatch(Objects::nonNull)
        && leaks.stream().noneMatch(leak -> leak.path.isEmpty())
        && releases.stream()
            .flatMap(release -> Stream.of(release.how, release.at, release.path))
            .allMatch(Objects::nonNull);
  }

  boolean isCheckedAtRunTime() {
    return mode.equals(FlowMode.RUNTIME.toString());
  }

  /** Such as "2 sources, 1 declassification, 3 default releases, 0 leaks". */
  public String summary() {
    long declassified =
        releases.stream().filter(one -> one.how.equals(word(Findings.How.DECLASSIFIED))).count();
    return String.join(
        ", ",
        count(sources.size(), "source"),
        count(declassified, "declassification"),
        count(releases.size() - declassified, "default release"),
        isCheckedAtRunTime()
            ? count(leaks.size(), "exit") + " checked at run time"
            : count(leaks.size(), "leak"));
  }

  /** Such as "1 leak" or "2 leaks". */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
