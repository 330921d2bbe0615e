package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the commands make of a script, and of mistakes in one. */
class ScriptCommandTest {
  private static final String SAFE =
      """
      const { secret, declassify, trusted } = require("cleave");
      const fs = require("fs");
      const { clamp } = require("./numbers.js");
      // The PIN is CANARY-in-a-comment.
      const SALT = "CANARY-salt";
      const pin = secret(SALT.length + 7351);
      const TRIES = 3;
      let failures = 0;
      function guess(value) {
        if (failures >= TRIES) return "locked";
        const right = declassify(clamp(pin, 0, 9999) === value);
        failures += right ? 0 : 1;
        return right;
      }
      function neverCalled() { return pin; }
      const policy = trusted((path) => fs.readFileSync(path, "utf8"));
      const count = trusted((list) => list.length);
      function ask(value) { console.log("</script><img src=x>", guess(value), clamp(value, 0, 5)); }
      function attempt(action) { try { console.log(action()); } catch (e) { console.log(e.message); } }
      function report() { console.log(failures, "failures of", TRIES); }
      [1, 2, 3, 4].forEach((value) => ask(value));
      report();
      for (const path of process.argv.slice(2)) attempt(() => policy(path));
      attempt(() => count(new Array(2000).fill(0)));
      attempt(() => count([0]));
      """;

  private static final class Built {
    static final ScriptApp APP =
        ScriptApp.of(
            "the safe é.js",
            SAFE,
            "numbers.js",
            "exports.clamp = (x, low, high) => Math.min(Math.max(x, low), high);",
            "granted.txt",
            "granted",
            "other.txt",
            "other");

    static {
      APP.configured(
              ScriptApp.QUICK
                  + "[limits]\nobjects = 1000\n[grants]\nread = ['"
                  + APP.folder().resolve("granted.txt")
                  + "']")
          .built();
    }
  }

  @Test
  void itRunsFromJava17UnderItsGrantsAndLimitsAfterAMove() {
    Path folder = Built.APP.folder();
    Path moved = Io.scratch().resolve("moved dist");
    new Command("cp", "-R", Built.APP.dist(), moved).run().succeeded();
    List<String> lines =
        Command.java(Command.jdk17(), "-jar", moved.resolve("host.jar"))
            .with(folder.resolve("granted.txt"), folder.resolve("other.txt"))
            .env("CLEAVE_JDK", Command.JDK_25.toString())
            .run()
            .succeeded()
            .lines();
    assertThat(lines.subList(0, 5)).isEqualTo(Built.APP.oracle().succeeded().lines().subList(0, 5));
    assertThat(lines.get(5)).isEqualTo("granted");
    assertThat(lines.get(6)).contains("EACCES");
    assertThat(lines.get(7)).contains("limit of 1000", "objects");
    assertThat(lines.get(8)).isEqualTo("1");
  }

  @Test
  void theReportGivesEachSideWithItsReason() {
    assertThat(Built.APP.sides())
        .containsEntry("guess", "trusted: it names the secret variable pin at line 11")
        .containsEntry("neverCalled", "trusted: it names the secret variable pin at line 15")
        .containsEntry("policy", "trusted: line 16 trusts it by hand")
        .containsEntry("clamp", "neutral: it may receive a secret at line 1")
        .containsEntry("ask", "untrusted: no secret reaches it");
    JsonObject scripts = Built.APP.report().getAsJsonObject("scripts");
    assertThat(
            scripts.getAsJsonArray("programs").get(0).getAsJsonObject().get("entries").toString())
        .contains("guess", "the variable failures")
        .doesNotContain("neverCalled");
  }

  @Test
  void theSizeCountsTheEngine() {
    JsonObject tcb = Built.APP.report().getAsJsonObject("tcb");
    assertThat(tcb.get("methods").getAsLong())
        .isEqualTo(
            Stream.of("application", "cleave", "jdk", "engine")
                .mapToLong(part -> tcb.getAsJsonObject(part).get("methods").getAsLong())
                .peek(methods -> assertThat(methods).isPositive())
                .sum());
    assertThat(Io.read(Built.APP.dist().resolve("sbom.cdx.json")))
        .contains("pkg:maven/org.graalvm.js/js-language@");
  }

  @Test
  void noFileOfTheHostHasASecretLiteralOrAComment() {
    assertThat(ScriptApp.hostFilesWith(Built.APP.dist(), "CANARY", "+ 7351", "+7351")).isEmpty();
    assertThat(ScriptApp.hostFilesWith(Built.APP.dist(), "failures of")).isNotEmpty();
  }

  @Test
  void whyKnowsAScriptsFunctionsAndItsEnginesClasses() {
    assertThat(Command.cleave("why", Built.APP.dist(), "clamp").run().succeeded().out())
        .startsWith("clamp at numbers.js:1 is neutral because");
    assertThat(Command.cleave("why", Built.APP.dist(), "org.graalvm.polyglot.Value").run().out())
        .contains("is in the enclave", "polyglot-");
  }

  @Test
  @Thorough
  void aLiteralThatBecomesASecretFromAfarMovesInsideOrIsReported() {
    ScriptApp app =
        ScriptApp.of(
            "app.js",
            """
            const { secret, declassify } = require("cleave");
            class Vault {
              constructor(key) { this.key = secret(key); }
              is(guess) { return declassify(this.key === guess); }
            }
            const passed = new Vault("CANARY-passed");
            const NAMED = "CANARY-named";
            const named = new Vault(NAMED);
            function inner() { return "CANARY-nested"; }
            function outer() { return inner(); }
            class Keys { static MASTER = "CANARY-static"; }
            function trim(text) { return text.trim(); }
            const prepared = trim("reported");
            const all = secret(outer() + Keys.MASTER + prepared);
            function size() { return declassify(all.length + fresh.length + padded.length); }
            function makeKey() { return require("crypto").randomBytes(8); }
            const made = makeKey();
            const fresh = secret(made);
            function pad(text) { return text + "="; }
            const padded = secret(pad("CANARY-padded"));
            console.log(pad("public"));
            function show() { console.log(passed.is("x"), named.is("y"), size()); }
            show();
            """);
    assertThat(app.build().succeeded().err().lines().filter(line -> line.startsWith("warning")))
        .singleElement()
        .asString()
        .contains("app.js:13", "the host has it too");
    assertThat(ScriptApp.hostFilesWith(app.dist(), "CANARY")).isEmpty();
    assertThat(app.sides().get("outer")).startsWith("trusted");
    assertThat(app.sides().get("makeKey")).startsWith("trusted");
    assertThat(app.sides().get("pad")).startsWith("neutral");
    assertThat(app.sides().get("show")).startsWith("untrusted");
    assertThat(app.split().run().succeeded().out()).isEqualTo(app.oracle().succeeded().out());
  }

  @Test
  @Thorough
  void aTraceThatIsStoppedIsStillWritten() {
    ScriptApp app = ScriptApp.from("tests/e2e/src/test/stored-1/script", "app.js");
    Io.write(app.folder().resolve("app.js"), Io.read(app.folder().resolve("app.js")) + "for (;;);");
    try (Command.Running trace =
        Command.cleave("trace", "app.js", "--out", "app.trace").in(app.folder()).start()) {
      assertThat(trace.readLine()).isEqualTo("9");
      trace.process.toHandle().destroy();
      trace.finish();
    }
    assertThat(Io.read(app.folder().resolve("app.trace"))).contains("app.js#largest");
  }

  static Path reportPage() {
    return Built.APP.dist().resolve("report.html");
  }

  @Test
  void faultsInJavaScriptNameTheirFilesAndLines() {
    ScriptApp.of(
            "app.js",
            "require('./broken.js');\nrequire('left-pad');\nrequire('./addon.node');\n",
            "broken.js",
            "\n\nconst = 'CANARY';",
            "addon.node",
            "")
        .build()
        .refused("broken.js:3", "app.js:2", "left-pad", "app.js:3", "native");
  }

  @Test
  @Thorough
  void faultsInPythonNameTheirFilesAndLines() {
    ScriptApp.of(
            "app.py",
            "import broken\nimport numpy\nimport fast\n",
            "broken.py",
            "\n\ndef = 1\n",
            "fast.cpython-311-x86_64-linux-gnu.so",
            "")
        .build()
        .refused("broken.py:3", "app.py:2", "numpy", "app.py:3", "native");
  }

  @Test
  void whatCannotBeTrackedIsRefusedOnlyInside() {
    Result result =
        ScriptApp.of(
                "app.js",
                """
                const { secret } = require("cleave");
                async function outside() { await 1; }
                const key = secret(1);
                function inside(code) { return eval(code) + key; }
                function account() { return { key, name: "ann" }; }
                async function suspect() { return account().name; }
                """)
            .build();
    result.refused("app.js:4", "eval", "names the secret variable key");
    assertThat(result.err()).doesNotContain("app.js:2", "app.js:6");
  }

  @ParameterizedTest
  @CsvSource({
    "--backend, inline, a JVM of its own",
    "--trusted, app.Safe, is for Java programs",
    "--trace, app.js, is not a script's trace"
  })
  void aWrongOptionIsRefusedBeforeAnEngineStarts(String option, String value, String words) {
    ScriptApp.of("app.js", "1").build(option, value).refused(words);
  }

  @Test
  void anEngineIsTakenOnlyIfItsBytesAreThePinnedOnes() {
    Path repository = Io.scratch();
    Path cache = Io.scratch();
    ScriptApp app = ScriptApp.of("app.js", "1");
    Command build =
        Command.cleave("build", "app.js", "--out", "dist")
            .in(app.folder())
            .env("XDG_CACHE_HOME", cache.toString())
            .env("CLEAVE_REPOSITORY", repository.toUri().toString());
    build.run().refused("js-language", "CLEAVE_REPOSITORY");
    Io.write(
        repository.resolve("org/graalvm/js/js-language/25.0.3/js-language-25.0.3.jar"), "other");
    build.run().refused("other bytes");
    assertThat(Io.files(cache)).isEmpty();
  }

  @Test
  void aShimReplacesNoFileOfTheUsers() {
    ScriptApp app = ScriptApp.of("app.py", "", "cleave.py", "mine");
    Command.cleave("shim", "app.py").in(app.folder()).run().refused("cleave.py");
    assertThat(Io.read(app.folder().resolve("cleave.py"))).isEqualTo("mine");
  }

  @Test
  @Thorough
  void aStoredTraceStillChoosesSidesAndAStaleLineIsReported() {
    ScriptApp app = ScriptApp.from("tests/e2e/src/test/stored-1/script", "app.js");
    assertThat(app.build("--trace", "stored.trace").succeeded().err())
        .contains("app.js#removed", "no longer has it");
    assertThat(app.sides().get("largest")).startsWith("neutral: a trace saw it receive");
    assertThat(app.sides().get("measure")).startsWith("trusted: a trace saw it touch");
    assertThat(app.split().run().succeeded().out()).isEqualTo(app.oracle().succeeded().out());
  }
}
