package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Java that calls scripts, from the host and from a trusted class. */
class MixedScriptTest {
  private static final Path LIBRARY = Command.ROOT.resolve("script/target/classes");

  private static final Map<String, String> SCRIPTS =
      Map.of(
          "rules/pricing.js",
          """
          const { secret, declassify } = require("cleave");
          const { round } = require("./numbers.js");
          const margin = secret({ rate: 1.25, name: "CANARY" });
          class Basket {
            total = 0;
            add(price) { return (this.total += price); }
          }
          exports.quote = (order, log) => {
            log("quoting", order.items.length);
            return declassify({ price: round(order.items.reduce((a, b) => a + b) * margin.rate) });
          };
          exports.echo = (value) => value;
          exports.basket = () => new Basket();
          exports.fail = () => { throw new RangeError("too dear"); };
          exports.name = () => margin.name;
          """,
          "rules/numbers.js",
          "exports.round = (x) => Math.round(x * 100) / 100;",
          "model.py",
          """
          def score(weights, features):
              return sum(w * x for w, x in zip(weights, features))
          """);

  private static App with(String source) {
    Map<String, byte[]> entries =
        App.compile(17, List.of(LIBRARY), "import dev.cleave.script.*; " + source);
    SCRIPTS.forEach((name, text) -> entries.put(name, text.getBytes(UTF_8)));
    return App.of(entries).configured(ScriptApp.QUICK);
  }

  @Test
  @Thorough
  void bothSidesRunScriptsAsTheUnsplitProgramDoes() {
    App app =
        with(
            """
            @Trusted class Scorer {
              @Secret private final List<Integer> weights = List.of(2, 3);
              String score(int a, int b) {
                try (Script model = Script.load("model.py")) {
                  return Enclave.declassify(String.valueOf(model.call("score", weights, List.of(a, b))));
                } catch (ScriptException e) {
                  return "failed";
                }
              }
              void callBack() { Script.load("model.py").call("score", (Script.Callback) all -> null); }
            }
            public class Main {
              static void attempt(Runnable action) {
                try { action.run(); } catch (RuntimeException e) { System.out.println(e.getMessage()); }
              }
              public static void main(String[] args) {
                try (Script pricing = Script.load("rules/pricing.js")) {
                  Script.Callback log = words -> { System.out.println(words); return null; };
                  System.out.println(pricing.call("quote", Map.of("items", List.of(10, 0.5)), log));
                  System.out.println(pricing.call("echo", Arrays.asList(null, true, "é\\ud83d\\ude00", 1L << 60)));
                  System.out.println(Arrays.toString((byte[]) pricing.call("echo", (Object) new byte[] {1, -1})));
                  System.out.println(pricing.call("echo", log) == log);
                  Script.Reference basket = (Script.Reference) pricing.call("basket");
                  basket.invoke("add", 2);
                  System.out.println(basket.invoke("add", 3));
                  attempt(() -> pricing.call("fail"));
                  Main.class.getResource("/rules/numbers.js");
                  System.out.println(new Scorer().score(10, 100));
                  if (args.length > 0) {
                    attempt(() -> System.out.println(pricing.call("name")));
                    attempt(() -> pricing.call("round", 1));
                    attempt(() -> new dev.cleave.script.internal.ScriptEnclave("model.py", args, null));
                    attempt(() -> new Scorer().callBack());
                  }
                }
              }
            }
            """);
    assertThat(app.build("--classpath", Tools.jar("script")).succeeded().err())
        .containsOnlyOnce("warning")
        .contains("this names numbers.js, which a script imports");
    String engines = Command.cleave("classpath", "js", "python").run().succeeded().out().strip();
    List<String> expected =
        Command.java(
                Command.JDK_25,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                app.jar() + ":" + engines,
                "app.Main")
            .run()
            .succeeded()
            .lines();
    assertThat(expected).contains("{price=13.13}", "RangeError: too dear", "320");

    List<String> split = app.split(Command.jdk17(), "hostile").run().succeeded().lines();
    assertThat(split.subList(0, expected.size())).isEqualTo(expected);
    assertThat(split.subList(expected.size(), split.size()))
        .satisfiesExactly(
            leak -> assertThat(leak).startsWith("LeakError: rules/pricing.js:15: a secret"),
            hidden -> assertThat(hidden).contains("export"),
            other -> assertThat(other).contains("no script of that name for this caller"),
            callback -> assertThat(callback).contains("cannot give a script a callback"));
    assertThat(ScriptApp.hostFilesWith(app.dist(), "CANARY")).isEmpty();
    assertThat(Io.unzip(app.dist().resolve("host.jar")))
        .doesNotContainKeys(SCRIPTS.keySet().toArray(String[]::new));
    assertThat(app.dist().resolve("lib/engine")).doesNotExist();
  }

  @Test
  void aJavaSecretStaysSecretThroughAScript() {
    with("""
    @Trusted class Safe {
      @Secret static long pin = System.nanoTime();
      static String result() { return String.valueOf(Script.load("model.py").call("f", List.of(pin))); }
      static String later() { Script s = Script.load("model.py"); s.call("f", pin); return (String) s.call("g"); }
      static String part() { return (String) ((List<?>) Script.load("model.py").call("f", pin)).get(0); }
      static String kept() { return (String) ((Script.Reference) Script.load("model.py").call("f", pin)).call(); }
      static String thrown() { try { Script.load("model.py").call("f", pin); return ""; } catch (ScriptException e) { return e.getMessage(); } }
    }
    public class Main {
      public static void main(String[] args) { Safe.result(); Safe.later(); Safe.part(); Safe.kept(); Safe.thrown(); }
    }
    """)
        .build("--classpath", LIBRARY)
        .refused(
            Stream.of("result", "later", "part", "kept", "thrown")
                .map(name -> "reaches the result of app.Safe#" + name)
                .toArray(String[]::new));
  }

  @Test
  void theBuildMustFindEachScriptAndCannotLockOne() {
    with("""
    public class Main {
      public static void main(String[] args) {
        Script.load(args[0]);
        Script.load("absent.js");
      }
    }
    """)
        .build("--classpath", LIBRARY, "--lock", "cleave.lock")
        .refused("Main.java:3", "a constant", "Main.java:4", "absent.js", "a lock cannot hold");
  }
}
