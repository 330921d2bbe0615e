package dev.cleave.partition.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cleave.partition.config.FlowMode;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.leak.Findings;
import dev.cleave.partition.leak.Findings.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How findings are shown that are hard to get from a small Java program. */
class LeaksTest {
  private static Findings leak(FlowMode mode, boolean enforced, List<Step> path) {
    return new Findings(
        mode,
        enforced,
        List.of(path.getFirst()),
        List.of(
            new Findings.Leak(
                Findings.Way.OUTPUT, "standard output", Optional.empty(), false, path)),
        List.of());
  }

  private static List<Step> steps(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(n -> new Step("a.B.c(B.java:" + n + ")", "a.B", "a/B.java", n, "step " + n))
        .toList();
  }

  private static List<Diagnostic> warnings(Findings findings) {
    List<Diagnostic> warnings = new ArrayList<>();
    Leaks.tell(findings, new Diagnostics(warnings::add));
    return warnings;
  }

  @Test
  void aLongPathLosesItsMiddleOnlyOnTheTerminal() {
    Diagnostic warning = warnings(leak(FlowMode.EXPLICIT, false, steps(40))).getFirst();
    assertThat(warning.path()).hasSize(40);
    assertThat(warning.format("warning").lines())
        .hasSize(15)
        .startsWith(
            "warning: a.B.c(B.java:40): a secret reaches standard output",
            "    a.B.c(B.java:1): step 1")
        .containsSequence(
            "    a.B.c(B.java:6): step 6",
            "    ... 28 more steps, which the report has",
            "    a.B.c(B.java:35): step 35");
  }

  @Test
  void namesStayText() {
    Findings findings =
        leak(
            FlowMode.EXPLICIT,
            true,
            List.of(new Step("a\nerror: b", "a", "//x:y/é #1.kt", 0, "\033[2J{0}[a](b)</script>")));
    assertThatThrownBy(() -> warnings(findings))
        .isInstanceOf(Leaks.Refusal.class)
        .satisfies(refusal -> assertThat(refusal.getMessage()).hasLineCount(3))
        .hasMessageNotContaining("\033");
    SecretFlows secrets = SecretFlows.of(findings);
    assertThat(Sarif.of(secrets))
        .contains("\"x%3Ay/%C3%A9%20%231.kt\"", "{{0}}[a] (b)")
        .doesNotContain("startLine");
    assertThat(Page.ofRefusal(secrets)).doesNotContain("(b)</script>");
  }

  @Test
  void exitsThatAreCheckedAtRunTimeAreOnlyCounted() {
    Findings findings = leak(FlowMode.RUNTIME, true, steps(2));
    assertThat(warnings(findings)).isEmpty();
    SecretFlows secrets = SecretFlows.of(findings);
    assertThat(secrets.summary()).endsWith("1 exit checked at run time");
    assertThat(Sarif.of(secrets))
        .containsPattern("\"ruleId\": \"secret-leak\",\\s+\"level\": \"note\"");
  }
}
