package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The tokenizer, as the fat jar that Spring Boot's own plugin makes. */
class SpringTest {
  static final Path JAR =
      Command.ROOT.resolve("examples/spring-tokenizer/target/spring-tokenizer.jar");

  private final App app = new App(Io.scratch());
  private final byte[] key = new byte[32];

  private Command.Running start(Path jar) {
    return Command.java(
            Command.jdk17(),
            "-XX:TieredStopAtLevel=1",
            "-jar",
            jar,
            "--server.port=0",
            "--tokenizer.prefix=t-",
            "--tokenizer.key-file=" + app.folder().resolve("key"))
        .env("CLEAVE_CACHE", app.folder().toString())
        .start();
  }

  private static List<String> use(Web web, String olderToken) {
    String token = web.text("/tokens", "card=4111111111111234").substring(4);
    return List.of(
        token.substring(0, 2),
        web.text("/tokens/" + token, ""),
        web.text("/tokens/" + olderToken, ""),
        web.text("/tokens/" + token.substring(0, token.length() - 4), ""),
        web.text("/tokens", "card=12"),
        web.text("/counts", ""));
  }

  @Test
  @Thorough
  void itBehavesAsUnsplitAndItsHeapDumpLacksTheKey() throws Exception {
    new Random(5).nextBytes(key);
    Files.write(app.folder().resolve("key"), key);
    app.configured("[grants]\nread = ['" + app.folder().resolve("key") + "']");
    assertThat(
            Command.cleave("build", JAR, "--out", "dist").in(app.folder()).run().succeeded().err())
        .isEmpty();
    assertThat(app.entries()).hasSize(4);
    Path alone = Files.copy(app.dist().resolve("host.jar"), Io.scratch().resolve("tokenizer.jar"));

    String token;
    List<String> expected;
    try (Command.Running unsplit = start(JAR)) {
      Web web = Web.of(unsplit, "Tomcat started on port ");
      token = web.text("/tokens", "card=5500000000005678").substring(4);
      expected = use(web, token);
      assertThat(expected).contains("t-", "200 1234", "200 5678", "400 this is no token");
      assertThat(Web.holds(web.send("/actuator/heapdump", "").body(), key)).isTrue();
    }
    try (Command.Running split = start(alone)) {
      Web web = Web.of(split, "Tomcat started on port ");
      web.text("/tokens", "card=5500000000005678");
      assertThat(use(web, token)).isEqualTo(expected);
      byte[] dump = web.send("/actuator/heapdump", "").body();
      assertThat(Web.holds(dump, "JAVA PROFILE".getBytes(UTF_8))).isTrue();
      assertThat(Web.holds(dump, key)).isFalse();

      assertThat(web.text("/actuator/health", ""))
          .startsWith("200 ")
          .contains("\"enclave\"", app.measurement());
      ProcessHandle enclave = split.enclave();
      enclave.destroyForcibly();
      enclave.onExit().join();
      assertThat(web.text("/actuator/health", ""))
          .startsWith("503 ")
          .contains("killed by signal 9");
    }
  }
}
