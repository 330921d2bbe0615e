package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** One deployable file, also on machines that are as locked down as a container. */
@Thorough
class PackedTest {
  private static App app;
  private static Path jar;

  @BeforeAll
  static void build() throws IOException {
    Path library = Io.scratch().resolve("words.jar");
    Map<String, byte[]> words =
        App.javac(
            17,
            List.of(),
            Map.of(
                "Words.java",
                "package words; public class Words { public static String hello() { return"
                    + " \"hello\"; } }"));
    words.put("META-INF/services/list", "second".getBytes(UTF_8));
    words.put("settings.txt", "theirs".getBytes(UTF_8));
    Io.jar(library, words);
    Map<String, byte[]> own =
        App.compile(
            17,
            List.of(library),
            """
            @Trusted class Safe { static String ask() { return words.Words.hello() + " " + Enclave.isInside(); } }
            public class Main { public static void main(String[] a) throws Exception {
              String list = new String(Main.class.getResourceAsStream("/META-INF/services/list").readAllBytes());
              System.out.println(Safe.ask() + " " + words.Words.hello() + " " + list.replace('\\n', ' '));
            } }\
            """);
    own.put("META-INF/services/list", "first".getBytes(UTF_8));
    own.put("settings.txt", "ours".getBytes(UTF_8));
    app = App.of(own);
    assertThat(app.build("--pack", "--classpath", library).succeeded().err())
        .contains("words.jar!/settings.txt", "holds only that one");
    jar = Files.copy(app.dist().resolve("host.jar"), Io.scratch().resolve("alone.jar"));
  }

  private static Command run() {
    return Command.java(Command.jdk17(), "-jar", jar);
  }

  private static void assertWorks(Command command) {
    assertThat(command.run().succeeded().lines()).containsExactly("hello true hello first second");
  }

  @Test
  void itRunsAloneAndMendsItsCache() throws IOException {
    Path cache = Io.scratch();
    Command run = run().env("CLEAVE_CACHE", cache.toString());
    try (Command.Running other = run.start()) {
      assertWorks(run);
      other.finish().succeeded();
    }
    assertThat(cache.resolve("cleave-images").toFile().list()).containsExactly(app.measurement());
    Io.write(
        cache.resolve("cleave-images").resolve(app.measurement()).resolve("enclave.options"),
        "-version");
    assertWorks(run);
    assertThat(Command.cleave("measure", jar).run().succeeded().lines())
        .containsExactly(app.measurement());

    Files.setPosixFilePermissions(
        cache.resolve("cleave-images"), PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThat(run.run().err()).contains("is open to other users", "Set CLEAVE_CACHE");
  }

  @Test
  void aChangedImageInTheJarIsRefused() {
    Map<String, byte[]> entries = Io.unzip(jar);
    entries.remove("META-INF/MANIFEST.MF");
    entries.replaceAll(
        (name, bytes) -> name.endsWith("/enclave.options") ? "-version".getBytes(UTF_8) : bytes);
    App changed = App.of(entries);
    Command.cleave("measure", changed.jar()).run().refused("enclave.options was changed");
    assertThat(
            Command.java(Command.JDK_25, "-jar", changed.jar())
                .env("CLEAVE_CACHE", Io.scratch().toString())
                .run()
                .err())
        .contains("enclave.options was changed");
  }

  /** Runs a command with private mounts. */
  private static Command after(String mounts, Command command) {
    assumeTrue(
        new Command("unshare", "-rm", "true").run().status() == 0,
        "this machine allows no mount namespace");
    return command.under("unshare", "-rm", "sh", "-ec", mounts + "; exec \"$@\"", "sh");
  }

  @Test
  void aReadOnlyHomeAndASmallSharedMemoryWorkAndANoexecFolderIsNamed() {
    Path home = Io.scratch();
    Path temporary = Io.scratch();
    String container =
        "mount -t tmpfs -o size=64m,noexec shm /dev/shm; mount -t tmpfs -o ro home "
            + home
            + "; mount -t tmpfs -o %s tmp "
            + temporary;
    Supplier<Command> run =
        () ->
            run()
                .env("HOME", home.toString())
                .env("XDG_CACHE_HOME", "")
                .env("JDK_JAVA_OPTIONS", "-Djava.io.tmpdir=" + temporary);
    assertWorks(after(container.formatted("exec"), run.get()));
    assertThat(after(container.formatted("noexec"), run.get()).run().err())
        .contains("Read-only file system", "mounted noexec", "Set CLEAVE_CACHE");
  }

  @Test
  void aBuildWorksWithANoexecTemporaryFolder() {
    Path temporary = Io.scratch();
    App small =
        App.of(
            "@Trusted class Safe { static int one() { return 1; } } public class Main { public"
                + " static void main(String[] a) { System.out.println(Safe.one()); } }");
    after(
            "mount -t tmpfs -o noexec tmp " + temporary,
            Command.cleave("build", small.jar(), "--out", small.dist())
                .env("XDG_CACHE_HOME", Io.scratch().toString())
                .env("JDK_JAVA_OPTIONS", "-Djava.io.tmpdir=" + temporary))
        .run()
        .succeeded();
    assertThat(small.split().run().succeeded().lines()).containsExactly("1");
  }
}
