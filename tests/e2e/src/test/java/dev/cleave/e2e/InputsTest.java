package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The forms in which an application can arrive. */
@Thorough
class InputsTest {
  private static final String LIBRARY =
      """
      class Text {
        static String shout(String text) { return text + "!"; }
        static String whisper(String text) { return "unreached-library-method"; }
      }
      class Base { int calls; Base() { System.out.println("base"); } int calls() { return ++calls; } }
      class Store extends Base { private String kept = "library-secret"; int size() { return kept.length(); } }
      """;
  private static final String USER =
      """
      @Trusted class Voice { String say(String text) { return Text.shout(text); } }
      public class Main {
        public static void main(String[] args) {
          Store store = new Store();
          System.out.println(new Voice().say("hi") + store.size() + store.calls() + store.calls());
        }
      }
      """;
  private static final List<String> EXPECTED = List.of("base", "hi!1412");

  private static Path library(Path file) {
    return Io.jar(file, App.compile(17, List.of(), LIBRARY));
  }

  private static Map<String, byte[]> user() {
    return App.compile(17, List.of(library(Io.scratch().resolve("text.jar"))), USER);
  }

  @Test
  void librariesComeFromTheManifestAndAreShreddedAndSplitToo() {
    App app = App.of(user(), "Class-Path: my%20libs/text.jar absent.jar");
    library(app.folder().resolve("my libs/text.jar"));
    assertThat(app.build("--trusted", "app.Store").succeeded().err())
        .contains("Class-Path lists absent.jar");
    Io.delete(app.folder().resolve("my libs"));

    assertThat(app.split().run().succeeded().lines()).isEqualTo(EXPECTED);
    assertThat(
            new String(
                Io.unzip(app.dist().resolve("lib/text.jar")).get("app/Store.class"), ISO_8859_1))
        .doesNotContain("library-secret");
    assertThat(
            new String(
                Io.unzip(app.dist().resolve("enclave/classes.jar")).get("app/Text.class"),
                ISO_8859_1))
        .contains("shout")
        .doesNotContain("whisper");
  }

  @Test
  void aClassFolderWithAClassPathOptionNeedsNoManifest() {
    App app = new App(Io.scratch());
    user().forEach((name, bytes) -> Io.write(app.folder().resolve("classes/" + name), bytes));
    library(app.folder().resolve("libs/text.jar"));
    String api = Command.cleave("classpath").run().succeeded().out().strip();
    Command.cleave("build", "classes", "--classpath", "libs/*:" + api, "--out", "dist")
        .in(app.folder())
        .run()
        .succeeded();
    assertThat(app.split().run().succeeded().lines()).isEqualTo(EXPECTED);
  }

  @Test
  void aSignedJarStillLoadsAfterItsClassesChange() {
    App app = App.of(user(), "Class-Path: text.jar");
    Path library = library(app.folder().resolve("text.jar"));
    Object[] store = {"-keystore", "keys.p12", "-storepass", "test-only"};
    new Command(
            Command.JDK_25.resolve("bin/keytool"),
            "-genkeypair",
            "-keyalg",
            "EC",
            "-alias",
            "a",
            "-dname",
            "CN=test")
        .with(store)
        .in(app.folder())
        .run()
        .succeeded();
    for (Path jar : List.of(library, app.jar())) {
      new Command(Command.JDK_25.resolve("bin/jarsigner"))
          .with(store)
          .with(jar, "a")
          .in(app.folder())
          .run()
          .succeeded();
    }
    assertThat(app.inline("--trusted", "app.Store").split().run().succeeded().lines())
        .isEqualTo(EXPECTED);
    assertThat(app.built().split().run().succeeded().lines())
        .as("with a signed library in the same package")
        .isEqualTo(EXPECTED);
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 11, 25})
  void classFilesOfEveryAgeWork(int release) {
    App app =
        App.of(
            App.compile(
                release,
                List.of(),
                """
                @Trusted class Lock {
                  private int turns;
                  private Lock(int turns) { this.turns = turns; }
                  private int peek() { return turns; }
                  String turn() { Runnable step = () -> new Tumbler().spin(); step.run(); return "turns " + turns; }
                  class Tumbler { void spin() { turns++; } }
                  static class Maker {
                    Lock make() { return new Lock(3); }
                    int look(Lock lock) { return lock.peek(); }
                  }
                }
                public class Main {
                  public static void main(String[] args) {
                    Lock lock = new Lock.Maker().make();
                    System.out.println(lock.turn() + " " + new Lock.Maker().look(lock));
                  }
                }
                """));
    assertThat(app.built().split().run().succeeded().lines()).containsExactly("turns 4 4");
  }

  @Test
  void java25SourceFeaturesWork() {
    App app =
        App.of(
            App.compile(
                25,
                List.of(),
                """
                sealed interface Shape { record Box(int side) implements Shape {} enum Dot implements Shape { ONE } }
                @Trusted class Areas {
                  final int scale;
                  Areas(int scale) { if (scale < 0) throw new IllegalArgumentException(); this.scale = scale; super(); }
                  int of(Shape shape) throws InterruptedException {
                    int[] area = new int[1];
                    Thread.ofVirtual().start(() -> area[0] = switch (shape) { case Shape.Box(int s) -> s * s; case Shape.Dot.ONE -> 1; }).join();
                    return scale * area[0];
                  }
                }
                class Main {
                  void main() throws Exception { IO.println(new Areas(2).of(new Shape.Box(3)) + " " + new Areas(5).of(Shape.Dot.ONE)); }
                }
                """));
    assertThat(app.built().split().run().succeeded().lines()).containsExactly("18 5");
  }

  @Test
  void eachSideOfAMultiReleaseJarGetsItsOwnVersion() {
    String source =
        """
        class Version { static String name() { return "%s" + Safe.%s(); } static String inside() { return "%1$s"; } }
        @Trusted class Safe {
          static String old() { return "/old:" + Version.inside(); }
          static String recent() { return "/recent:" + Version.inside(); }
          static String unused() { return "code-of-%1$s"; }
        }
        public class Main { public static void main(String[] args) { System.out.println(Version.name()); } }
        """;
    Map<String, byte[]> entries = App.compile(17, List.of(), source.formatted("base", "old"));
    Map<String, byte[]> newer = App.compile(21, List.of(), source.formatted("v21", "recent"));
    for (String name : List.of("app/Version.class", "app/Safe.class")) {
      entries.put("META-INF/versions/21/" + name, newer.get(name));
    }
    entries.put("META-INF/versions/99/app/Version.class", new byte[] {1});
    App app = App.of(entries, "Multi-Release: true");
    assertThat(app.build().succeeded().err()).contains("app.Safe", "several versions");

    assertThat(app.split().run().succeeded().lines()).containsExactly("v21/recent:v21");
    assertThat(app.split(Command.jdk17()).run().succeeded().lines())
        .containsExactly("base/old:v21");
    assertThat(Io.unzip(app.dist().resolve("host.jar")).values())
        .noneMatch(bytes -> new String(bytes, ISO_8859_1).contains("code-of-"));
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, true", "UTF-8, false", "UTF-16LE, true", "UTF-16BE, true"})
  void aConfigurationWorksAsEditorsSaveIt(String charset, boolean mark) {
    App app =
        App.of(
            "class Schlüssel { static boolean inside() { return Enclave.isInside(); } }\n"
                + "public class Main { public static void main(String[] a) {"
                + " System.out.println(Schlüssel.inside()); } }");
    String text =
        (mark ? "\uFEFF" : "")
            + "# für den Tresor\r\n\r\n  trusted =  [ \"app.Schl*\" ,\r\n ]  \r\nmemory=\"64 mb\"";
    Path file =
        Io.write(
            app.folder().resolve("mes réglages/cleave (1).toml"),
            text.getBytes(Charset.forName(charset)));
    assertThat(app.inline("--config", file).split().run().succeeded().lines())
        .containsExactly("true");
  }
}
