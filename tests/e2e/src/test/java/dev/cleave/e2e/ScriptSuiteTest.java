package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scripts under {@code tests/scripts} and {@code examples}, against Node and CPython. */
@Thorough
class ScriptSuiteTest {
  private static final int LEAST_SCRIPTS = 25;
  private static final String HEADING = "== ";

  /** What each script of a program printed, by its name. */
  private static Map<String, String> byScript(Result run) {
    Map<String, String> printed = new LinkedHashMap<>();
    for (String part : run.out().split("(?m)^" + HEADING, -1)) {
      String[] lines = part.split("\n", 2);
      if (lines.length == 2) {
        printed.put(lines[0], lines[1]);
      }
    }
    return printed;
  }

  @ParameterizedTest
  @CsvSource({"js, main.js", "python, main.py"})
  void honestScriptsPrintTheSameTracedAndSplit(String language, String main) {
    ScriptApp app = ScriptApp.from("tests/scripts/" + language, main);
    Map<String, String> expected = byScript(app.oracle().succeeded());
    assertThat(expected).hasSizeGreaterThanOrEqualTo(LEAST_SCRIPTS);
    assertThat(byScript(app.trace().succeeded())).containsExactlyEntriesOf(expected);
    assertThat(Io.read(app.folder().resolve("app.trace"))).doesNotContain("CANARY");
    app.built("--trace", "app.trace");
    assertThat(byScript(app.split().run().succeeded())).containsExactlyEntriesOf(expected);
    assertThat(ScriptApp.hostFilesWith(app.dist(), "CANARY")).isEmpty();
    assertThat(Io.unzip(app.dist().resolve("enclave/engine/cleave-polyglot.jar")).values())
        .anyMatch(bytes -> new String(bytes, UTF_8).contains("CANARY"));
  }

  @Test
  void esModulesPrintTheSameSplit() {
    ScriptApp app = ScriptApp.from("tests/scripts/js", "main.mjs");
    assertThat(app.built().split().run().succeeded().out())
        .isEqualTo(app.oracle().succeeded().out());
  }

  @ParameterizedTest
  @CsvSource({"js, leaks.js, .js", "python, leaks.py, .py"})
  void aLeakOnAPathThatNoTraceTookStopsAtItsLine(String language, String main, String extension) {
    ScriptApp app = ScriptApp.from("tests/scripts/" + language, main);
    app.trace().succeeded();
    app.built("--trace", "app.trace");
    assertThat(app.split().run().succeeded().out()).isEqualTo(app.oracle().succeeded().out());

    Map<String, String> unsplit = byScript(app.oracle("leak"));
    Result split = app.split("leak").run();
    assertThat(split.out() + split.err()).doesNotContain("CANARY", "7351");
    assertThat(byScript(split)).containsOnlyKeys(unsplit.keySet()).isNotEmpty();
    byScript(split)
        .forEach(
            (name, printed) -> {
              String file = "leaks/" + name + extension;
              List<String> lines = Io.read(app.folder().resolve(file)).lines().toList();
              int line =
                  IntStream.range(0, lines.size())
                      .filter(i -> lines.get(i).endsWith("stops here"))
                      .findFirst()
                      .orElseThrow();
              assertThat(printed).contains(file + ":" + (line + 1) + ": a secret would leave");
              assertThat(unsplit.get(name)).isNotBlank().doesNotContain("a secret would leave");
            });
  }

  @ParameterizedTest
  @CsvSource({
    "pagerank, pagerank.js, true, makeGraph, rankPages",
    "pagerank, pagerank.py, true, make_graph, rank_pages",
    "regression, regression.js, false, makeSamples, fit",
    "regression, regression.py, false, make_samples, fit"
  })
  void anExamplePrintsWhatItsOracleDoes(
      String example, String main, boolean optimize, String outside, String inside) {
    ScriptApp app = ScriptApp.from("examples/" + example, main);
    app.configured(optimize ? "" : ScriptApp.QUICK).built();
    assertThat(app.split().run().succeeded().out()).isEqualTo(app.oracle().succeeded().out());
    assertThat(app.sides().get(outside)).startsWith("untrusted");
    assertThat(app.sides().get(inside)).startsWith("trusted");
    assertThat(app.dist().resolve("enclave/engine").toFile().list())
        .noneMatch(name -> name.startsWith(main.endsWith(".js") ? "python" : "js-"))
        .filteredOn(name -> name.startsWith("compiler"))
        .hasSize(optimize ? 1 : 0);
  }
}
