package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A split library serves programs that its build never saw. */
@Thorough
class SplitLibraryTest {
  private static final List<Path> SLF4J_API = RealLibrariesTest.jars("slf4j-api");

  private static App library(String name, List<Path> classPath, String source) {
    String header = "package " + name + "; import dev.cleave.*; import java.util.*; ";
    return App.of(App.javac(17, classPath, Map.of("Api.java", header + source)));
  }

  private static Path split(App library, Object... options) {
    return library
        .built(Stream.concat(Stream.of("--library", "--pack"), Stream.of(options)).toArray())
        .dist()
        .resolve("host.jar");
  }

  private static String run(App user, Stream<Path> libraries) {
    List<Path> all = Stream.concat(libraries, Stream.of(user.jar(), App.API)).toList();
    return Command.java(Command.jdk17(), "-cp", App.classPath(all), "app.Main")
        .env("CLEAVE_CACHE", Io.scratch().toString())
        .merged()
        .run()
        .succeeded()
        .out();
  }

  @Test
  void callersImplementItsTypesAndCallWhatItHandsThem() {
    App library =
        library(
            "vault",
            List.of(),
            """
            public class Api {
              public interface Rule { boolean allows(String who); default String name() { return "plain"; } }
              public abstract static class Sink { protected abstract void take(String text); }
              public static class Options { public Rule rule = new Nobody(); }
              public interface Door { String open(String who); void lend(Thread t); static Door of(Rule rule) { return new Lock(rule); } }
              public interface Counter { int next(); }
              @Trusted public static class Safe {
                public String ask(Rule rule) { return rule.name() + " " + rule.allows("ann"); }
                public String all(List<Rule> rules) { return rules.get(0).name() + rules.size(); }
                public void pour(Sink sink) { sink.take("poured"); }
                public boolean with(Options options) { return options.rule.allows("ann"); }
                public String first(Comparator<String> order) { return Collections.min(List.of("bb", "a", "ccc"), order); }
                public String show(Map<String, Object> map) { return map.toString(); }
                public Counter counter() { int[] count = {0}; return () -> ++count[0]; }
              }
              protected Rule rule() { return new Nobody(); }
              public String own() { return new Lock(rule()).open("ann"); }
            }
            record Nobody() implements Api.Rule { public boolean allows(String who) { return false; } }
            @Trusted class Lock implements Api.Door {
              final Api.Rule rule; Lock(Api.Rule rule) { this.rule = rule; }
              public String open(String who) { return who + " " + rule.allows(who); }
              public void lend(Thread t) {}
            }
            """);
    App user =
        App.of(
            App.compile(
                17,
                List.of(library.jar()),
                """
                import vault.Api; import vault.Api.*;
                record Only(String name) implements Rule { public boolean allows(String who) { return who.equals(name); } }
                class Refusal extends IllegalStateException { Refusal() { super("refused"); } }
                public class Main { public static void main(String[] a) {
                  Safe safe = new Safe();
                  System.out.println(safe.ask(who -> true) + safe.ask(new Only("bob")) + safe.all(new LinkedList<>(List.<Rule>of(new Only("x"), who -> true))));
                  safe.pour(new Sink() { protected void take(String text) { System.out.println(text); } });
                  Options options = new Options();
                  options.rule = new Only("ann");
                  System.out.println(safe.with(options) + safe.first((x, y) -> y.length() - x.length()));
                  System.out.println(safe.show(new TreeMap<>(Map.of("on", java.time.LocalDate.EPOCH))) + safe.counter().next());
                  System.out.println(Door.of(new Only("ann")).open("ann") + new Api() { protected Rule rule() { return who -> true; } }.own());
                  try { safe.ask(who -> { throw new Refusal(); }); } catch (IllegalStateException e) { System.out.println(e.getMessage().endsWith("refused")); }
                } }
                """));
    Path split = split(library);
    assertThat(run(user, Stream.of(split))).isEqualTo(run(user, Stream.of(library.jar())));

    App stranger =
        App.of(
            App.compile(
                17,
                List.of(library.jar()),
                """
                record Mine() {}
                public class Main { public static void main(String[] a) {
                  try { new vault.Api.Safe().show(Map.of("on", new Mine())); } catch (EnclaveException e) { System.out.println(e.getMessage()); }
                } }
                """));
    assertThat(run(stranger, Stream.of(split))).contains("app.Mine cannot cross");
  }

  @Test
  void itLogsThroughTheProviderOfEachProgram() {
    String source =
        """
        @Trusted public class Api {
          public static void use(Object what) { org.slf4j.LoggerFactory.getLogger(Api.class).info("{} {}", what, Enclave.isInside()); }
        }
        """;
    List<Path> libraries =
        Stream.of("one", "two")
            .map(name -> library(name, SLF4J_API, source))
            .map(library -> split(library, "--backend", "inline", "-cp", App.classPath(SLF4J_API)))
            .toList();
    App user =
        App.of(
            App.compile(
                17,
                libraries,
                "public class Main { public static void main(String[] a) { one.Api.use(\"inside\");"
                    + " two.Api.use(\"inside\"); } }"));
    assertThat(
            run(user, Stream.concat(libraries.stream(), RealLibrariesTest.jars("slf4j").stream())))
        .contains("[main] INFO one.Api - inside true", "[main] INFO two.Api - inside true");
    // SLF4J's own objects are not among those that an Object may be.
    assertThat(Io.read(libraries.getFirst().resolveSibling("report.json")))
        .doesNotContain("org.slf4j.helpers.NOPLogger", "org.slf4j.Logger#");
  }

  @Test
  void theBuildSaysWhereAModulesLoggingIsLost() {
    Path api = Path.of(Command.cleave("classpath").run().succeeded().out().strip());
    App module =
        App.of(
            App.javac(
                17,
                List.of(api, SLF4J_API.getFirst()),
                Map.of(
                    "module-info.java",
                    "module one { requires static dev.cleave; requires org.slf4j; }",
                    "Api.java",
                    "package one; @dev.cleave.Trusted public class Api { public void use() {"
                        + " org.slf4j.LoggerFactory.getLogger(\"one\").info(\"\"); } }")));
    Object[] options = {"--library", "--backend", "inline", "-cp", App.classPath(SLF4J_API)};
    assertThat(module.build(options).succeeded().err()).contains("will not hear it", "--pack");
    assertThat(module.configured("pack = true").build(options).succeeded().err())
        .doesNotContain("will not hear it");
  }
}
