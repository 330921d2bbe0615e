package dev.cleave.e2e;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.partition.read.CleaveRuntime;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.jupiter.api.Test;
import org.mockito.Mockito;
import org.objenesis.Objenesis;

/** Tools that rewrite the host's classes as they load: JaCoCo, Mockito and OpenTelemetry. */
@Thorough
class AgentsTest {
  private static final Path AGENTS = Path.of("target/agents").toAbsolutePath();

  /**
   * What {@link #vaultWith} has the program do: calls in, a call out, and a lambda that crosses.
   */
  private static final List<String> ANSWERS =
      List.of("1", "printed inside", "host", "kept", "word", "word");

  /** By the variable, which the enclave's JVM would obey too if it were passed on. */
  private static Result vaultWith(String... options) {
    Result result =
        Vault.app()
            .split(Command.jdk17(), "next", "caller", "keep:word", "ask", "take")
            .env("CLEAVE_STATE", Vault.newState().toString())
            .env(
                "JAVA_TOOL_OPTIONS",
                "-XX:TieredStopAtLevel=1 -Dname=host " + String.join(" ", options))
            .run()
            .succeeded();
    assertThat(result.lines()).isEqualTo(ANSWERS);
    return result;
  }

  @Test
  void jacocoCoversTheHostAndNothingInside() throws IOException {
    Path data = Io.scratch().resolve("jacoco.exec");
    vaultWith("-javaagent:" + AGENTS.resolve("jacoco.jar") + "=destfile=" + data);

    ExecFileLoader recorded = new ExecFileLoader();
    recorded.load(data.toFile());
    assertThat(recorded.getSessionInfoStore().getInfos()).hasSize(1);
    assertThat(covered(recorded, Vault.app().jar()))
        .containsEntry("app/Main.run", true)
        .containsEntry("app/Outside.name", true)
        .containsEntry("app/Main.handle", false)
        .containsEntry("app/Safe.next", false);
    assertThat(covered(recorded, Vault.app().dist().resolve("host.jar")))
        .containsEntry("app/Safe.next", true)
        .containsEntry("app/Safe.seal", false);
  }

  private static Map<String, Boolean> covered(ExecFileLoader recorded, Path jar)
      throws IOException {
    CoverageBuilder coverage = new CoverageBuilder();
    new Analyzer(recorded.getExecutionDataStore(), coverage).analyzeAll(jar.toFile());
    return coverage.getClasses().stream()
        .flatMap(
            type ->
                type.getMethods().stream()
                    .map(
                        method ->
                            Map.entry(
                                type.getName() + "." + method.getName(),
                                method.getMethodCounter().getCoveredCount() > 0)))
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, Boolean::logicalOr));
  }

  @Test
  void mockitoMocksAndSpiesOnAProxy() {
    List<Path> libraries =
        Stream.concat(
                Stream.of(Vault.app().dist().resolve("host.jar")),
                Stream.of(Mockito.class, ByteBuddy.class, ByteBuddyAgent.class, Objenesis.class)
                    .map(CleaveRuntime::pathOf))
            .toList();
    String source =
        """
        package app;
        import static org.mockito.Mockito.*;
        class Mocks { public static void main(String[] a) throws Exception {
          Safe mock = mock(Safe.class);
          when(mock.label()).thenReturn("mocked");
          System.out.println(mock.label() + " " + new Safe("real").label());

          Safe spy = spy(new Safe("spied"));
          // The spy is a copy of a proxy that nothing here holds.
          for (int i = 0; i < 3; i++) { System.gc(); Thread.sleep(100); }
          System.out.println(spy.label());
          verify(spy).label();
          doReturn("stubbed").when(spy).label();
          System.out.println(spy.label());

          try (var statics = mockStatic(Safe.class)) {
            statics.when(Safe::next).thenReturn(99);
            System.out.println(Safe.next());
          }
          try (var made = mockConstruction(Safe.class)) {
            System.out.println(new Safe("never").label() + " " + made.constructed().size());
          }
          System.out.println(Safe.next());
        } }
        """;
    Path mocks =
        Io.jar(
            Io.scratch().resolve("mocks.jar"),
            App.javac(17, libraries, Map.of("Mocks.java", source)));
    Command host =
        Command.java(Command.jdk17(), "-XX:TieredStopAtLevel=1", "-cp")
            .with(App.classPath(libraries) + ":" + mocks, "app.Mocks")
            .env("CLEAVE_STATE", Vault.newState().toString());
    assertThat(host.run().succeeded().lines())
        .containsExactly("mocked real", "spied", "stubbed", "99", "null 1", "1");
  }

  @Test
  void openTelemetryKeepsOneTraceIntoTheEnclaveAndOutAgain() {
    Result traced =
        vaultWith(
            "-javaagent:" + AGENTS.resolve("opentelemetry.jar"),
            "-Dotel.traces.exporter=logging-otlp",
            "-Dotel.metrics.exporter=none",
            "-Dotel.logs.exporter=none",
            // These would ask a cloud's metadata service.
            "-Dotel.resource.providers.aws.enabled=false",
            "-Dotel.resource.providers.azure.enabled=false",
            "-Dotel.resource.providers.gcp.enabled=false",
            "-Dotel.instrumentation.methods.include=app.Main[main];app.Safe[caller];app.Outside[name]");
    assertThat(traced.err()).doesNotContain("ERROR", "\tat ");
    assertThat(span(traced, "Safe.caller", "parentSpanId"))
        .isEqualTo(span(traced, "Main.main", "spanId"));
    assertThat(span(traced, "Outside.name", "parentSpanId"))
        .isEqualTo(span(traced, "Safe.caller", "spanId"));
  }

  /** A field of the one span with this name, from the exporter's JSON. */
  private static String span(Result traced, String name, String field) {
    List<String> found =
        Pattern.compile("\"%s\":\"(\\w+)\"[^{}]*\"name\":\"%s\"".formatted(field, name))
            .matcher(traced.err())
            .results()
            .map(match -> match.group(1))
            .toList();
    assertThat(found).as("%s of %s in %s", field, name, traced.err()).hasSize(1);
    return found.getFirst();
  }
}
