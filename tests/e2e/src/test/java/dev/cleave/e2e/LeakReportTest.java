package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.cleave.tooling.Tool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a build says and writes about leaks and declassifications. */
@Thorough
class LeakReportTest {
  private static final String SOURCE =
      """
      @Trusted class Safe {
        @Secret static String pin = String.valueOf(System.nanoTime());
        static String hint() {
          String start = pin.substring(0, 2);
          return %s;
        }
      }
      public class Main { public static void main(String[] args) { Safe.hint(); } }
      """;
  private static final String LEAKING = SOURCE.formatted("start");
  private static final String DECLASSIFYING = SOURCE.formatted("Enclave.declassify(start)");

  private static void edit(App app, String source) {
    Io.jar(app.jar(), App.compile(17, List.of(), source), "Main-Class: app.Main");
  }

  /** Follows names and indices. */
  private static JsonElement at(JsonElement json, String path) {
    for (String key : path.split("/", -1)) {
      json =
          json instanceof JsonObject object
              ? object.get(key)
              : json.getAsJsonArray().get(Integer.parseInt(key));
    }
    return json;
  }

  private static JsonElement onlyResult(Path sarif, String rule, String level) {
    JsonElement results = at(JsonParser.parseString(Io.read(sarif)), "runs/0/results");
    assertThat(results.getAsJsonArray()).hasSize(1);
    assertThat(at(results, "0/ruleId").getAsString()).isEqualTo(rule);
    assertThat(at(results, "0/level").getAsString()).isEqualTo(level);
    return at(results, "0");
  }

  @Test
  void aLeakIsRefusedBesideTheLastBuildAndItsDeclassificationIsListed() {
    App app = App.of(SOURCE.formatted("\"none\"")).inline();
    Map<String, byte[]> before = Io.files(app.dist());
    Path refused = app.folder().resolve("dist.refused");
    Path sarif = app.folder().resolve("scans/leaks.sarif");
    Io.write(app.folder().resolve("the safe/src/main/java/app/Main.java"), LEAKING);

    edit(app, LEAKING);
    Result result = app.build("--backend", "inline", "--sarif", sarif);
    result.refused(
        "error: app.Safe.hint(Main.java:5): a secret reaches the result of app.Safe#hint()",
        "\n    app.Safe.hint(Main.java:4): ",
        "Enclave.declassify",
        "dist.refused/report.html");
    assertThat(Io.files(app.dist())).containsExactlyEntriesOf(before);
    assertThat(sarif).hasSameBinaryContentAs(refused.resolve("report.sarif"));
    JsonElement leak = onlyResult(sarif, "secret-leak", "error");
    assertThat(at(leak, "locations/0/physicalLocation/artifactLocation/uri").getAsString())
        .isEqualTo("the%20safe/src/main/java/app/Main.java");
    List<JsonElement> steps =
        at(leak, "codeFlows/0/threadFlows/0/locations").getAsJsonArray().asList();
    assertThat(at(steps.getFirst(), "location/message/text").getAsString()).contains("pin");
    assertThat(steps.subList(1, steps.size()))
        .extracting(step -> at(step, "location/physicalLocation/region/startLine").getAsInt())
        .containsSubsequence(4, 5)
        .endsWith(5);

    Path old = app.folder().resolve("old");
    before.forEach((name, bytes) -> Io.write(old.resolve(name), bytes));
    edit(app, DECLASSIFYING);
    assertThat(app.build("--backend", "inline", "--sarif", sarif).succeeded().out())
        .containsPattern("Secrets: \\d+ sources?, 1 declassification, 0 default releases, 0 leaks");
    assertThat(refused).doesNotExist();
    assertThat(sarif).hasSameBinaryContentAs(app.dist().resolve("report.sarif"));
    onlyResult(sarif, "declassification", "note");
    assertThat(at(app.report(), "secrets/releases/0/at/line").getAsInt()).isEqualTo(5);
    assertThat(Command.cleave("report", "--diff", old, app.dist()).run().succeeded().out())
        .contains("Declassifications:\n+ app.Safe.hint(Main.java:5): a secret is declassified");

    edit(app, "\n\n" + DECLASSIFYING);
    Command.cleave("build", app.jar(), "--backend", "inline", "--out", old).run().succeeded();
    assertThat(Command.cleave("report", "--diff", old, app.dist()).run().succeeded().out())
        .as("code that only moved")
        .doesNotContain("Declassifications", "Sources of secrets");
  }

  @Test
  void theUsersFilesAreLeftAlone() {
    App app = App.of(LEAKING);
    app.build("--sarif", "app.jar").refused("not a SARIF file");
    app.build("--sarif", "dist/leaks.sarif").refused("report.sarif of its own");

    Path refused = app.folder().resolve("dist.refused");
    Path page = Io.write(refused.resolve("report.html"), "mine");
    app.build("--backend", "inline").refused("a secret reaches", "a file is in the way");
    assertThat(page).hasContent("mine");
    assertThat(app.dist()).doesNotExist();

    assertThat(page.toFile().renameTo(refused.resolve("notes.html").toFile())).isTrue();
    app.build("--backend", "inline").refused("See each whole path");
    edit(app, DECLASSIFYING);
    app.inline();
    assertThat(Io.files(refused)).containsOnlyKeys("notes.html");
  }

  @Test
  void withNoMarkALeakIsAWarningAlsoWhenNothingHasChanged() {
    App app =
        App.of(
            """
            @Trusted class Safe {
              static byte[] open(byte[] sealed) { return Enclave.unseal(sealed); }
            }
            public class Main { public static void main(String[] args) { Safe.open(new byte[1]); } }
            """);
    Result first = app.build("--backend", "inline", "--if-changed").succeeded();
    assertThat(first.err())
        .contains("warning: app.Safe.open(Main.java:2): a secret reaches", "makes this an error");
    Result again =
        app.build("--backend", "inline", "--if-changed", "--sarif", "x.json").succeeded();
    assertThat(again.out()).contains("up to date");
    assertThat(again.err()).isEqualTo(first.err());
    onlyResult(app.folder().resolve("x.json"), "secret-leak", "warning");
  }

  @Test
  void aPluginsFailureHasThePath() {
    App app = App.of(LEAKING);
    Tool tool =
        new Tool(
            Command.JDK_25, List.of(Command.ROOT.resolve("cli/target/cleave.jar")), app.folder());
    List<String> others = new ArrayList<>();
    assertThatThrownBy(
            () ->
                tool.run(
                    List.of("build", "app.jar", "--backend=inline", "--out=dist"),
                    others::add,
                    others::add))
        .hasMessageContainingAll("\n    app.Safe.hint(Main.java:4): ", "fix: ", "dist.refused");
    assertThat(others).noneMatch(line -> line.contains("Main.java"));
  }
}
