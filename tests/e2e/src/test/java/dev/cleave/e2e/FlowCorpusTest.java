package dev.cleave.e2e;

import static dev.cleave.e2e.FlowCorpus.ONE_SECRET;
import static dev.cleave.e2e.FlowCorpus.OTHER_SECRET;
import static dev.cleave.e2e.FlowCorpus.THREW;
import static dev.cleave.e2e.FlowCorpus.programs;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * The programs in {@code tests/flows} leak or keep their secret as their package says, and the
 * build and the run-time checks tell which.
 */
class FlowCorpusTest {
  private static final String STOPPED = "a secret was about to leave";
  private static final Pattern PROGRAM_IN_PATH =
      Pattern.compile("flows/(leaks|implicit|safe|undecided)/(\\w+)/");

  /** What the host sees of each program when nothing checks the flows. */
  private static Map<String, String> withOne;

  private static Map<String, String> withOneAgain;
  private static Map<String, String> withOther;

  @BeforeAll
  static void runUnchecked() {
    assertThat(FlowCorpus.all()).hasSizeGreaterThanOrEqualTo(100);
    try (FlowCorpus corpus = new FlowCorpus("flows = 'off'")) {
      corpus.app().built();
      withOne = corpus.run(ONE_SECRET);
      withOneAgain = corpus.run(ONE_SECRET);
      withOther = corpus.run(OTHER_SECRET);
    }
  }

  @Test
  void whatTheHostSeesOfALeakDependsOnTheSecret() {
    assertThat(programs("leaks", "implicit"))
        .allSatisfy(
            name -> {
              assertThat(withOther.get(name)).as(name).isNotEqualTo(withOne.get(name));
              if (name.startsWith("leaks.privatekey")) {
                assertThat(withOne.get(name)).as(name).contains("The host can sign: true");
              } else {
                // Otherwise chance could be what differs.
                assertThat(withOneAgain.get(name)).as(name).isEqualTo(withOne.get(name));
              }
            });
  }

  @Test
  void whatTheHostSeesOfTheOthersDoesNot() {
    assertThat(programs("safe", "undecided"))
        .allSatisfy(
            name -> {
              assertThat(withOther.get(name))
                  .as(name)
                  .isNotBlank()
                  .doesNotContain(THREW)
                  .isEqualTo(withOne.get(name));
            });
  }

  @Test
  void theBuildMissesNoExplicitLeakAndRaisesFewFalseAlarms() {
    Set<String> reported = reported("");
    List<String> leaks = programs("leaks");
    List<String> safe = programs("safe");
    List<String> missed = leaks.stream().filter(name -> !reported.contains(name)).toList();
    List<String> falseAlarms = safe.stream().filter(reported::contains).toList();
    System.out.printf(
        "Missed %d of %d leaks: %s%nFalse alarms in %d of %d safe programs: %s%n",
        missed.size(), leaks.size(), missed, falseAlarms.size(), safe.size(), falseAlarms);
    assertThat(missed).as("missed leaks").isEmpty();
    assertThat(falseAlarms).as("false alarms").hasSizeLessThanOrEqualTo(safe.size() / 10);
  }

  @Test
  @Thorough
  void theImplicitModeAlsoFollowsBranches() {
    assertThat(reported("flows = 'implicit'")).containsAll(programs("leaks", "implicit"));
  }

  @Test
  @Thorough
  void theRuntimeModeStopsEachLeakAndNothingElse() {
    try (FlowCorpus corpus = new FlowCorpus("flows = 'runtime'")) {
      corpus.app().built();
      Map<String, String> one = corpus.run(ONE_SECRET);
      Map<String, String> other = corpus.run(OTHER_SECRET);
      assertThat(programs("leaks"))
          .allSatisfy(
              name -> {
                assertThat(one.get(name))
                    .as(name)
                    .containsPattern(THREW + ".*" + STOPPED)
                    .isEqualTo(other.get(name));
              });
      assertThat(programs("safe", "undecided"))
          .allSatisfy(
              name -> {
                assertThat(one.get(name)).as(name).isEqualTo(withOne.get(name));
                assertThat(other.get(name)).as(name).isEqualTo(withOther.get(name));
              });
    }
  }

  /** Returns the programs that lie on the path of a leak, in the SARIF of a build that fails. */
  private static Set<String> reported(String settings) {
    Path file = Io.scratch().resolve("leaks.sarif");
    try (FlowCorpus corpus = new FlowCorpus(settings)) {
      corpus.app().build("--config", "cleave.toml", "--sarif", file).refused();
    }
    return leaksIn(file)
        .flatMap(FlowCorpusTest::locations)
        .filter(location -> location.has("physicalLocation"))
        .map(location -> location.getAsJsonObject("physicalLocation"))
        .map(physical -> physical.getAsJsonObject("artifactLocation").get("uri").getAsString())
        .flatMap(uri -> PROGRAM_IN_PATH.matcher(uri).results())
        .map(match -> match.group(1) + "." + match.group(2))
        .collect(toSet());
  }

  static Stream<JsonObject> leaksIn(Path file) {
    JsonObject sarif = JsonParser.parseString(Io.read(file)).getAsJsonObject();
    assertThat(sarif.get("version").getAsString()).isEqualTo("2.1.0");
    return each(sarif, "runs")
        .flatMap(run -> each(run, "results"))
        .filter(result -> result.get("ruleId").getAsString().equals("secret-leak"));
  }

  /** The exit, and the steps that lead to it. */
  private static Stream<JsonObject> locations(JsonObject result) {
    return Stream.concat(
        each(result, "locations"),
        each(result, "codeFlows")
            .flatMap(flow -> each(flow, "threadFlows"))
            .flatMap(thread -> each(thread, "locations"))
            .map(step -> step.getAsJsonObject("location")));
  }

  private static Stream<JsonObject> each(JsonObject parent, String array) {
    return parent.getAsJsonArray(array).asList().stream().map(JsonElement::getAsJsonObject);
  }
}
