package dev.cleave.e2e;

import static dev.cleave.e2e.SuggestTest.section;
import static dev.cleave.e2e.SuggestTest.suggest;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Counting calls in an unsplit run, and what {@code cleave suggest} makes of them. */
@Thorough
class CrossingsTest {
  /** It has a helper that both sides run, callbacks, threads, and a constructor that throws. */
  private static final String SOURCE =
      """
      class Amount { Amount(long n) { if (n % 7 == 0) throw new IllegalArgumentException(); } }
      class Safe {
        @Secret private static long key = 3;
        static boolean above(long n) { return Enclave.declassify(n > key); }
        static int each(int times, java.util.function.IntUnaryOperator back) {
          int sum = 0;
          for (int i = 0; i < times; i++) sum += Step.take(i) ? back.applyAsInt(i) : 0;
          return sum;
        }
      }
      class Step {
        static boolean take(long n) {
          try { new Amount(n); } catch (IllegalArgumentException e) { return Safe.above(-n); }
          return Safe.above(n);
        }
      }
      class Batch { static int run(int n) { return n == 0 ? 0 : (Step.take(n) ? 1 : 0) + run(n - 1); } }
      public class Main {
        public static void main(String[] args) throws Exception {
          Thread other = new Thread(() -> Step.take(5));
          other.start();
          other.join();
          System.out.println(Batch.run(300) + " " + Safe.each(20, n -> Step.take(n) ? n : 0));
        }
      }
      """;

  private static Result trace(App app, Object... options) {
    return Command.cleave("trace", "app.jar", "--out", "app.trace")
        .with(options)
        .in(app.folder())
        .run();
  }

  /** Each as its count and its name. */
  private static List<String> realCrossings(App app) {
    return Command.cleave("run", "--profile", app.dist())
        .run()
        .succeeded()
        .err()
        .lines()
        .filter(line -> line.matches(" +\\d.*#.*"))
        .map(line -> line.strip().replaceFirst("( +[\\d,.]+){4}", "").replace(" (call out)", ""))
        .toList();
  }

  @Test
  void thePredictedCrossingsAreThoseOfTheSplitProgramBeforeAndAfterAMove() {
    App app = App.of(SOURCE);
    assertThat(trace(app).succeeded().out()).isEqualTo(app.unsplit().run().out());
    Result proposal = suggest(app, "--no-size", "--trace", "app.trace", "--write").succeeded();
    assertThat(section(proposal, "Crossings"))
        .hasSize(3)
        .containsExactlyInAnyOrderElementsOf(realCrossings(app.inline()));
    assertThat(section(proposal, "Moves"))
        .containsExactly(
            "Trust app.Batch: 330 -> 31 crossings, +1 application methods in the enclave",
            "Add to cleave.toml: trusted = [\"app.Batch\"]");
    assertThat(realCrossings(app.inline("--trusted", "app.Batch")))
        .extracting(line -> Integer.valueOf(line.split(" ", 2)[0]))
        .containsExactlyInAnyOrder(15, 14, 1, 1);
  }

  @Test
  void aChattyClassMovesOutOnlyIfNoSecretReachesIt() {
    App app =
        App.of(
            """
            @Trusted class Safe { @Secret static int key = 1; static boolean is(int n) { return Enclave.declassify(n == key); } }
            @Trusted class Dates { static int next(int day) { return day + 1; } }
            public class Main {
              public static void main(String[] args) { for (int i = 0; i < 200; i = Dates.next(i)) Safe.is(i); }
            }
            """);
    trace(app, "--count").succeeded();
    trace(app, "--count").succeeded();
    assertThat(section(suggest(app, "--no-size", "--trace", "app.trace").succeeded(), "Moves"))
        .hasSize(2)
        .first()
        .isEqualTo(
            "Stop trusting app.Dates: 800 -> 400 crossings, -1 application methods in the enclave");
    app.build("--trace", "app.trace").refused("only counts calls");
  }

  @Test
  void aTraceOfTheFirstFormatStillBuildsAndCountsChangeNothingInTheImage() {
    App app =
        App.of(
            """
            class First { public First() {} public String toString() { return "first"; } }
            @Trusted class Safe {
              @Secret static String key;
              static String make(String name) throws Exception { return "" + Class.forName("app." + name).getConstructor().newInstance(); }
            }
            public class Main { public static void main(String[] args) throws Exception { System.out.println(Safe.make(args[0])); } }
            """);
    Path file =
        Io.write(
            app.folder().resolve("app.trace"), Io.read(Path.of("src/test/stored-1/app.trace")));
    assertThat(app.inline("--trace", file).split("First").run().lines()).containsExactly("first");
    String measurement = app.measurement();
    suggest(app, "--trace", file).refused("no counts of calls", "cleave trace --count");

    trace(app, "--count", "--", "First").succeeded();
    assertThat(Io.read(file).lines().toList())
        .isSorted()
        .startsWith("cleave-trace 2")
        .contains("load app.First");
    assertThat(app.inline("--trace", file).measurement()).isEqualTo(measurement);
  }
}
