package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Recording what runs, and building from it. */
class TraceTest {
  private static final String SOURCE =
      """
      class First { public First() {} public String toString() { return "first"; } }
      class Second { public Second() {} public String toString() { return new TreeSet<>(Set.of("second")).first(); } }
      @Trusted class Safe {
        static String make(String name) throws Exception { return "" + Class.forName("app." + name).getConstructor().newInstance(); }
        static int rare(int n) { return Integer.reverse(n); }
        static int nest(java.util.function.IntUnaryOperator back) { return back.applyAsInt(1); }
      }
      public class Main {
        static void attempt(java.util.concurrent.Callable<Object> call) {
          try { System.out.println(call.call()); } catch (Throwable e) { System.out.println(e); }
        }
        public static void main(String[] args) {
          for (String name : args) {
            attempt(() -> name.equals("rare") ? Safe.rare(1) : Safe.make(name));
          }
          for (int i = 0; i < (args.length > 2 ? 50_000 : 1); i++) Safe.nest(n -> n);
          if (args.length > 2) attempt(() -> Safe.nest(n -> n / 0));
        }
      }
      """;

  @Test
  @Thorough
  void aTraceFindsWhatReflectionReachesAndCanBeAllThatStays() {
    App app = App.of(SOURCE);
    Path file = app.folder().resolve("app.trace");
    Io.write(file, "cleave-trace 1\r\nrun app.Gone#old()V\r\n");
    assertThat(
            Command.cleave("trace", app.jar(), "--out", file, "--", "First", "Second")
                .run()
                .succeeded()
                .lines())
        .containsExactly("first", "second");
    List<String> lines = Io.read(file).lines().toList();
    assertThat(lines)
        .isSorted()
        .startsWith("cleave-trace 1")
        .contains("run app.Gone#old()V", "load app.First", "run app.Second#<init>()V")
        .noneMatch(line -> line.contains("#rare"));

    Object[] arguments = {"First", "Second", "rare"};
    List<String> expected = app.unsplit(arguments).run().lines();
    assertThat(app.built("--trace", file).split(arguments).run().lines()).isEqualTo(expected);
    long sound = app.methods();

    List<String> traced =
        app.built("--trace", file, "--shred", "traced").split(arguments).run().succeeded().lines();
    assertThat(traced.subList(0, 2)).isEqualTo(expected.subList(0, 2));
    assertThat(traced.get(2)).contains("app.Safe#rare was left out", "keep = [\"app.Safe\"]");
    assertThat(traced.get(3))
        .as("an error path of the runtime, which no trace ran")
        .isEqualTo(expected.get(3));
    assertThat(app.methods()).isLessThan(sound * 3 / 4);

    Path state = Vault.newState();
    try (Served served =
        Served.start(Command.cleave("serve", app.dist(), "--state", state), state)) {
      assertThat(served.host(app, arguments).run().succeeded().lines()).isEqualTo(traced);
    }
  }

  @Test
  void whatIsNoTraceIsRefusedAndLeftAlone() {
    App app = App.of(SOURCE);
    Path notes = Io.write(app.folder().resolve("notes.txt"), "my notes");
    Command.cleave("trace", app.jar(), "--out", notes).run().refused("this is not a trace");
    assertThat(notes).hasContent("my notes");
    app.build("--shred", "traced").refused("there is no trace");
    app.build("--trace", Io.write(app.folder().resolve("new"), "cleave-trace 3\n"))
        .refused("a later Cleave");
    app.build("--trace", Io.write(app.folder().resolve("bad"), "cleave-trace 1\n<<<<<<< ours\n"))
        .refused("bad:2");
  }
}
