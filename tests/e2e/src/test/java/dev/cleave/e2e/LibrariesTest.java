package dev.cleave.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Code that javac did not write, and real libraries inside the enclave. */
class LibrariesTest {
  private static Path jarOf(Class<?> member) {
    return Io.get(
        () -> Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI()));
  }

  private static void assertSameSplit(App app, String mainClass, Path... libraries) {
    String path = Stream.of(libraries).map(Path::toString).collect(joining(":"));
    Result expected =
        Command.java(Command.JDK_25, "-cp", app.jar() + ":" + path, mainClass).run().succeeded();
    assertThat(expected.out()).isNotBlank();
    assertThat(app.built("--classpath", path, "--main", mainClass).split().run().succeeded().out())
        .isEqualTo(expected.out());
  }

  @Test
  @Thorough
  void kotlinDataClassesObjectsAndLambdas() {
    Path folder = Io.scratch();
    Path source =
        Io.write(
            folder.resolve("Main.kt"),
            """
            package app
            import dev.cleave.Trusted
            data class Card(val number: String, val tags: List<String> = emptyList())
            sealed interface Outcome { data object Unknown : Outcome; data class Found(val card: Card) : Outcome }
            @Trusted object Vault {
              private val cards = mutableMapOf<Int, Card>()
              fun put(card: Card, slot: Int = cards.size): Int { cards[slot] = card; return slot }
              fun find(slot: Int): Outcome = cards[slot]?.let { Outcome.Found(it.copy(number = it.number.takeLast(4))) } ?: Outcome.Unknown
              fun each(visit: (Int, String) -> Unit) = cards.forEach { (slot, card) -> visit(slot, card.tags.toString()) }
              fun adder(base: Int): (Int) -> Int = { it + base + cards.size }
            }
            @Trusted class Counter private constructor(private var count: Int) {
              fun next() = ++count
              companion object { private var made = 0; fun create() = Counter(100 * ++made) }
            }
            fun main() {
              println(Vault.put(Card("4111111111111111")) + Vault.put(Card("5500000000000004", listOf("debit")), 7))
              println("" + Vault.find(7) + (Vault.find(1) === Outcome.Unknown))
              val seen = mutableListOf<String>()
              Vault.each { slot, tags -> seen += "$slot$tags" }
              println("" + seen + listOf(1, 2).map(Vault.adder(10)) + Counter.create().next() + Counter.create().next())
            }
            """);
    Path stdlib = jarOf(kotlin.Unit.class);
    Command.java(
            Command.JDK_25,
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
            "-no-stdlib",
            "-no-reflect",
            "-jvm-target",
            "17",
            "-cp",
            stdlib + ":" + App.API,
            "-d",
            folder.resolve("classes"),
            source)
        .run()
        .succeeded();
    assertSameSplit(App.of(Io.files(folder.resolve("classes"))), "app.MainKt", stdlib);
  }

  @Test
  @Thorough
  void theBuildSaysToLogThroughSlf4jInsteadOfLog4jsOwnApi() {
    List<Path> jars = RealLibrariesTest.jars("log4j|slf4j-api");
    Function<String, App> loggingThrough =
        factory ->
            App.of(
                App.compile(
                    17,
                    jars,
                    """
                    @Trusted class Safe { static void use() { %s.getLogger(Safe.class).error("used"); } }
                    public class Main { public static void main(String[] args) { Safe.use(); } }
                    """
                        .formatted(factory)));
    Result build =
        loggingThrough
            .apply("org.apache.logging.log4j.LogManager")
            .build("-cp", App.classPath(jars));
    build.refused("app.Safe.use(Main.java:1)", "Log through SLF4J", "log4j-slf4j2-impl");
    assertThat(build.err().lines()).hasSize(2);

    App mended = loggingThrough.apply("org.slf4j.LoggerFactory");
    assertThat(mended.build("-cp", App.classPath(jars)).succeeded().err()).isEmpty();
    assertThat(mended.split().run().succeeded().out()).contains("ERROR", "used");
  }

  /** Loggers and ID generators ask for the machine's name as they start. */
  @Test
  @Thorough
  void withoutAGrantALookUpFailsAsOnAMachineWithNoNetwork() {
    App app =
        App.of(
            """
            @Trusted class Safe {
              static String look() {
                try { java.net.InetAddress.getLocalHost(); } catch (java.net.UnknownHostException usual) {}
                return "went on";
              }
            }
            public class Main { public static void main(String[] args) { System.out.println(Safe.look()); } }
            """);
    assertThat(app.built().split().run().succeeded().lines()).containsExactly("went on");
  }

  @Test
  @Thorough
  void guavaCollectionsCrossAndGsonFindsItsFields() {
    Path guava = jarOf(com.google.common.collect.ImmutableMap.class);
    Path gson = jarOf(com.google.gson.Gson.class);
    App app =
        App.of(
            App.compile(
                17,
                List.of(guava, gson),
                """
                import com.google.common.collect.*; import com.google.gson.Gson;
                class Card { String number; Expiry expiry; } record Expiry(int month) {}
                @Trusted class Safe {
                  static Map<String, List<Integer>> plain(List<Integer> in) { return ImmutableMap.of("b", ImmutableList.copyOf(in), "a", List.of()); }
                  static String again(String json) { return new Gson().toJson(new Gson().fromJson(json, Card.class)); }
                }
                public class Main {
                  public static void main(String[] args) {
                    System.out.println(Safe.plain(ImmutableList.of(3, 1)) + Safe.again("{number: '4', expiry: {month: 9}}"));
                  }
                }
                """));
    assertSameSplit(app, "app.Main", guava, gson);
  }
}
