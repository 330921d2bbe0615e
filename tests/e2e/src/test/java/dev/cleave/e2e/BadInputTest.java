package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each mistake gives exit status 1, its place, its cause and a fix. */
class BadInputTest {
  private static final String GOOD =
      """
      @Trusted class Signer { int sign() { return 7; } }
      public class Main { public static void main(String[] args) { System.out.println(new Signer().sign()); } }
      """;

  @Test
  void aMissingJar() {
    new App(Io.scratch()).build().refused("app.jar", "no such jar");
    App.of(GOOD).build("--classpath", "nowhere.jar").refused("nowhere.jar", "no such jar");
  }

  @Test
  void aCorruptJar() throws IOException {
    App app = App.of(GOOD);
    byte[] whole = Files.readAllBytes(app.jar());
    for (byte[] bad :
        List.of(
            new byte[0],
            "<html>Not found</html>".getBytes(UTF_8),
            Arrays.copyOf(whole, whole.length / 2))) {
      Io.write(app.jar(), bad);
      app.build().refused("app.jar", "corrupt");
    }
    whole[new String(whole, ISO_8859_1).indexOf("Signer.class") + 40] ^= 0x55;
    Io.write(app.jar(), whole);
    app.build().refused("app.jar!/app/Signer.class", "corrupt");
    assertThat(app.dist()).doesNotExist();
  }

  @Test
  void aCorruptOrTooNewClass() {
    Map<String, byte[]> entries = App.compile(17, List.of(), GOOD);
    byte[] signer = entries.get("app/Signer.class");
    entries.put("app/Signer.class", Arrays.copyOf(signer, 60));
    App.of(entries).build().refused("app/Signer.class", "corrupt");
    signer[7] = 71;
    entries.put("app/Signer.class", signer);
    App.of(entries).build().refused("app/Signer.class", "Java 27", "--release 25");
  }

  @Test
  void aJarThatExpandsTooFar() throws IOException {
    App app = App.of(Map.of("bomb", new byte[1 << 20]));
    ByteBuffer jar = ByteBuffer.wrap(Files.readAllBytes(app.jar())).order(ByteOrder.LITTLE_ENDIAN);
    int declaredSize = new String(jar.array(), ISO_8859_1).lastIndexOf("PK\1\2") + 24;
    Io.write(app.jar(), jar.putInt(declaredSize, 2_000_000_000).array());
    app.build().refused("app.jar!/bomb", "1908 MiB", "limit for one entry is 256 MiB");
  }

  @Test
  void aJarThatUnderstatesItsSize() throws IOException {
    App app = App.of(Map.of("Bomb.class", new byte[1 << 20]));
    ByteBuffer jar = ByteBuffer.wrap(Files.readAllBytes(app.jar())).order(ByteOrder.LITTLE_ENDIAN);
    Io.write(
        app.jar(),
        jar.putInt(new String(jar.array(), ISO_8859_1).lastIndexOf("PK\1\2") + 24, 100).array());
    app.build().refused("app.jar!/Bomb.class", "beyond the 100 bytes");
  }

  @Test
  void aNameThatMatchesNothingSuggestsTheNearest() {
    App app = App.of(GOOD);
    app.build("--trusted", "app.Singer")
        .refused("--trusted", "app.Singer", "Did you mean app.Signer?");
    app.build("--trusted", "Signer").refused("Did you mean app.Signer?");
    app.configured("\ntrusted = [\n  'app.Signer',\n  'ap.**',\n]")
        .build()
        .refused("cleave.toml:4", "Did you mean app.**?");
    app.configured("entry = ['app.Signer#sing']")
        .build()
        .refused("cleave.toml:1", "Did you mean sign?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          trustd = ['app.Signer']   | Did you mean trusted?
          [memroy]                  | Did you mean memory?
          trusted = 'app.Signer'    | must be a list of strings
          keep = ['app.Main', 3]    | must be a list of strings
          memory = 128              | must be a string
          memory = 'lots'           | must be a size
          memory = '1M'             | at least 16M
          timezone = 'Mars/Olympus' | must be a time zone
          trusted = [“app.Signer”]  | not valid TOML
          modules = ['java.sqll']   | Did you mean java.sql?
          """)
  void aMistakeInTheConfigurationIsGivenWithItsLine(String line, String message) {
    App.of(GOOD)
        .configured("# settings\r\n\r\n" + line + "\r\n")
        .build()
        .refused("cleave.toml:3", message);
  }

  @Test
  void noTrustedClassOrNoCallToOne() {
    App.of(GOOD.replace("@Trusted", "")).build().refused("no class is trusted", "--trusted");
    App.of(GOOD.replace("new Signer().sign()", ""))
        .build()
        .refused("app.Signer", "no entries", "@Entry");
  }

  @Test
  void hostCodeThatTouchesATrustedFieldEveryTime() {
    App.of(
            """
            @Trusted class Signer { byte[] key; static int uses; }
            public class Main {
              public static void main(String[] args) {
                System.out.println(new Signer().key);
                Signer.uses = 1;
              }
            }
            """)
        .build()
        .refused(
            "app.Main.main(Main.java:4)",
            "app.Signer.key",
            "app.Main.main(Main.java:5)",
            "app.Signer.uses");
  }

  @Test
  void hostCodeThatTouchesAPrivateFieldThroughAJava8Accessor() {
    String source =
        """
        @Trusted class Signer { private int key; static class Spy { int see(Signer s) { return s.key; } } }
        public class Main { public static void main(String[] a) { new Signer.Spy().see(new Signer()); } }
        """;
    App.of(App.compile(8, List.of(), source))
        .build()
        .refused("app.Signer$Spy.see(Main.java:1)", "app.Signer.key");
  }

  @Test
  void manyErrorsOfOneKindAreCutShortAndHideNoOther() {
    String fields = "abcdefghijklmnopqrstuvwxyz";
    Result build =
        App.of(
                """
                @Trusted class Safe { int %s; void use(Thread t) {} }
                public class Main { public static void main(String[] args) { Safe s = new Safe(); s.use(null); %s } }
                """
                    .formatted(
                        String.join(", ", fields.split("")),
                        fields.replaceAll("\\w", "s.$0 = 1; ")))
            .build();
    build.refused("is a java.lang.Thread", "error: and 6 more");
    assertThat(build.err().lines().filter(line -> line.startsWith("error: "))).hasSize(22);
  }

  @Test
  void hostCodeThatTouchesInheritedState() {
    App.of(
            """
            class Account { int balance; final int twice() { return 2 * plain(); } private int plain() { return balance; } }
            @Trusted class Safe extends Account {}
            public class Main {
              public static void main(String[] args) {
                Account safe = new Safe();
                System.out.println(safe.balance);
                System.out.println(safe.twice());
              }
            }
            """)
        .build()
        .refused(
            "Main.java:6): host code touches app.Account.balance",
            "Main.java:7): host code calls app.Account#twice");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          void use(Thread x) {}                  | parameter 1 of app.Safe#use(java.lang.Thread) is a java.lang.Thread
          void use(Map<String, Thread[]> x) {}   | is a java.lang.Thread
          void use(Job x) {}                     | its field app.Job.worker is a java.lang.Thread
          void use(List<Batch> x) {}             | app.Batch.job in element in parameter 1
          java.net.Socket use(String x) { return null; } | the result of app.Safe#use(java.lang.String) is a java.net.Socket
          """)
  void aTypeThatCannotCross(String member, String message) {
    App.of(
            """
            class Job { Thread worker; } record Batch(Job job) {}
            @Trusted class Safe { %s }
            public class Main { public static void main(String[] args) { new Safe().use(null); } }
            """
                .formatted(member))
        .build()
        .refused("app.Safe.use(Main.java:2)", message, "cannot cross");
  }

  @Test
  void aValueThatCannotCrossFailsOnlyItsCall() {
    App app =
        App.of(
            """
            @Trusted class Echo {
              static Object echo(Object value) { return value.equals("thread") ? Thread.currentThread() : value; }
            }
            public class Main {
              public static void main(String[] args) {
                for (Object value : List.of(Thread.currentThread(), "thread", "fine")) {
                  try { System.out.println(Echo.echo(value)); } catch (EnclaveException e) { System.out.println(e.getMessage()); }
                }
              }
            }
            """);
    List<String> lines = app.inline().split().run().succeeded().lines();
    assertThat(lines.subList(0, 2))
        .allMatch(line -> line.matches(".*app.Echo#echo.*java.lang.Thread cannot cross.*"));
    assertThat(lines.get(2)).isEqualTo("fine");
  }

  @Test
  void marksThatCannotHold() {
    App.of(
            GOOD
                + "@Trusted interface Key {} @Trusted class Oops extends Exception {} class Sub"
                + " extends Signer {}")
        .build()
        .refused(
            "an interface cannot be trusted",
            "an exception cannot be trusted",
            "app.Sub(Main.java): this class extends the trusted app.Signer");
  }

  @Test
  void aFailedBuildLeavesTheLastOneWhole() {
    App app = App.of(GOOD).inline();
    Io.write(app.dist().resolve("logs/mine.txt"), "mine");
    Io.write(app.dist().resolve("lib/driver.jar"), "mine too");
    Map<String, byte[]> before = Io.files(app.dist());

    app.build("--trusted", "app.Nothing").refused();
    // This one fails last of all, while the new host.jar is being written.
    Map<String, byte[]> entries = App.compile(17, List.of(), GOOD.replace('7', '8'));
    entries.put("z.txt", "some text that will be damaged".getBytes(UTF_8));
    byte[] jar = Io.get(() -> Files.readAllBytes(App.of(entries).jar()));
    jar[new String(jar, ISO_8859_1).indexOf("z.txt") + 10] ^= 1;
    Io.write(app.jar(), jar);
    app.build("--backend", "inline").refused("z.txt");

    assertThat(Io.files(app.dist()).keySet()).isEqualTo(before.keySet());
    assertThat(app.split().run().succeeded().lines()).containsExactly("7");

    Io.jar(app.jar(), entries, "Main-Class: app.Main");
    assertThat(app.inline().split().run().lines()).containsExactly("8");
    assertThat(app.dist().resolve("logs/mine.txt")).hasContent("mine");
    assertThat(app.dist().resolve("lib/driver.jar")).hasContent("mine too");
  }

  @Test
  void outNeverTouchesAFolderThatCleaveDidNotMake() {
    App app = App.of(GOOD);
    Path mine = Io.write(app.dist().resolve("lib/mine.txt"), "mine");
    Io.write(app.dist().resolve("report.json"), "{}");
    app.build().refused("dist", "Cleave did not make it");
    assertThat(Io.files(app.dist())).containsOnlyKeys("lib/mine.txt", "report.json");
    Command.cleave("build", app.jar(), "--out", mine).run().refused("names a file");
    assertThat(mine).hasContent("mine");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "biuld",
        "build",
        "build app.jar",
        "build app.jar --out d --backend sgx2",
        "measure"
      })
  void wrongUsageExitsWithTwo(String arguments) {
    Result result =
        Command.cleave(
                Stream.of(arguments.split(" ", -1)).filter(word -> !word.isEmpty()).toArray())
            .run();
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).isNotBlank().doesNotContain("\tat ");
  }
}
