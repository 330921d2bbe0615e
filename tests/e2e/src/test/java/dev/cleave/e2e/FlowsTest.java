package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What the corpus of flows does not show: the settings, the messages and the limits. */
class FlowsTest {
  private static final String STOPPED = "a secret was about to leave";

  private static final String SETTINGS =
      """
      @Trusted class Settings {
        @Secret String password = new StringBuilder("2retnuh").reverse().toString();
        Map<String, String> all = new HashMap<>(Map.of("user", "ann", "password", password));
        String get(String name) { return all.get(name); }
        String hint() { return Enclave.declassify(all.get("password").substring(0, 1)); }
        int count() { return all.size(); }
      }
      public class Main {
        public static void main(String[] args) {
          Settings settings = new Settings();
          System.out.println(settings.hint() + settings.count());
          for (String name : args) {
            try {
              System.out.println(%s);
            } catch (EnclaveException e) {
              System.out.println(e.getMessage());
            }
          }
        }
      }
      """;

  @Test
  void aCheckAtRunTimeNamesTheExitAndSpoilsNoLaterCall() {
    App app = App.of(SETTINGS.formatted("settings.get(name)")).configured("flows = 'runtime'");
    List<String> said = app.inline().split("user", "password", "user").run().succeeded().lines();
    assertThat(said).hasSize(4).startsWith("h2", "ann").endsWith("ann");
    assertThat(said.get(2))
        .contains(STOPPED, "app.Settings#get(java.lang.String)")
        .doesNotContain("hunter2");
  }

  @Test
  void whatTheBuildCanClearIsNotInstrumented() {
    App app = App.of(SETTINGS.formatted("name"));
    String untracked = app.configured("flows = 'off'").inline().measurement();
    assertThat(app.configured("flows = 'runtime'").inline().measurement()).isEqualTo(untracked);
  }

  @Test
  void marksThatDoNothingAreWarnedOf() {
    Result build =
        App.of(
                """
                @Trusted class Safe {
                  @Secret int pin = 7;
                  void check() { Enclave.declassify(pin); }
                }
                public class Main {
                  @Secret static String password = "";
                  public static void main(String[] args) { new Safe().check(); }
                }
                """)
            .build("--backend", "inline");
    assertThat(build.succeeded().err())
        .contains("app.Safe.check(Main.java:3): this does not use what declassify returns")
        .contains("app.Main(Main.java): this class has a secret, and is not in the enclave");
  }

  @Test
  void aSecretCannotBeAConstant() {
    App.of(
            """
            @Trusted class Safe {
              @Secret static final String PIN = "7";
              static String read() { return PIN; }
            }
            public class Main { public static void main(String[] args) { Safe.read(); } }
            """)
        .build()
        .refused("the secret PIN is a constant");
  }

  @Test
  void aFailingInitializerIsBlamedOnceAndNotForEachEntry() {
    Result build =
        App.of(
                """
                @Trusted class Safe {
                  @Secret static String text = "7";
                  static int pin = Integer.parseInt(text);
                  static void one() {}
                  static void two() {}
                }
                public class Main { public static void main(String[] args) { Safe.one(); Safe.two(); } }
                """)
            .build();
    build.refused("the exception from Integer.parseInt quotes it");
    assertThat(build.err())
        .containsOnlyOnce("a secret reaches an exception of a static initializer");
  }

  @Test
  void mistakesInTheSettingsAreNamed() {
    App app = App.of(SETTINGS.formatted("name"));
    app.configured("flows = 'strict'").build().refused("explicit, implicit, runtime or off");
    app.configured("secret = ['app.Settings#pasword']")
        .build()
        .refused("cleave.toml:1", "no such parameter, result or field");
  }

  @Test
  void oneCipherThatDoesBothReleasesOnlyWhatItEncrypts() {
    Result build =
        App.of(
                """
                import javax.crypto.*;
                @Trusted class Box {
                  SecretKey key = KeyGenerator.getInstance("AES").generateKey();
                  Cipher cipher = Cipher.getInstance("AES");
                  Box() throws Exception {}
                  byte[] close(@Secret byte[] plain) throws Exception {
                    cipher.init(Cipher.ENCRYPT_MODE, key);
                    return cipher.doFinal(plain);
                  }
                  byte[] open(byte[] closed) throws Exception {
                    cipher.init(Cipher.DECRYPT_MODE, key);
                    return cipher.doFinal(closed);
                  }
                  void trace() { if (!Enclave.isInside()) System.out.println(key); }
                }
                public class Main {
                  public static void main(String[] args) throws Exception {
                    Box box = new Box();
                    box.open(box.close(new byte[1]));
                    box.trace();
                  }
                }
                """)
            .build("--backend", "inline");
    assertThat(leaking(build)).containsExactly("open");
  }

  @Test
  void aRemoteEntryIsCheckedByTheBuildInEveryMode() {
    App app =
        App.of(
            """
            @Trusted class Safe {
              @Secret static String pin = "7";
              @Remote public static String read() { return pin; }
            }
            public class Main { public static void main(String[] args) {} }
            """);
    Command.cleave("keygen", "client").in(app.folder()).run().succeeded();
    String remote = "\n[remote]\nclients = ['client.pub']";
    app.configured(remote).build().refused("returns it to a remote client");
    app.configured("flows = 'runtime'" + remote).build().refused("not checked at run time");
  }

  @Test
  @Thorough
  void secretsPassThroughLibrariesThatAreTooLargeToFollow() {
    List<Path> jars =
        Engines.list(Command.ROOT.resolve("tests/libraries/target/lib")).stream()
            .filter(jar -> jar.getFileName().toString().startsWith("jackson"))
            .toList();
    String source =
        """
        import com.fasterxml.jackson.databind.ObjectMapper;
        class Card { @Secret public String number = "4111"; }
        class Note { public String text = "hello"; }
        @Trusted class Json {
          ObjectMapper mapper = new ObjectMapper();
          @Secret String stored = "{}";
          String card() throws Exception { return mapper.writeValueAsString(new Card()); }
          String note() throws Exception { return mapper.writeValueAsString(new Note()); }
          void parse() throws Exception { mapper.readValue(stored, Note.class); }
          String read() {
            try { return mapper.readValue(stored, Note.class).text; }
            catch (Exception e) { return ""; }
          }
        }
        public class Main {
          public static void main(String[] args) throws Exception {
            Json json = new Json();
            json.card(); json.note(); json.parse(); json.read();
          }
        }
        """;
    App app = App.of(App.compile(17, jars, source));
    assertThat(leaking(app.build("--classpath", App.classPath(jars))))
        .containsExactlyInAnyOrder("card", "parse", "read");
    assertThat(Io.read(app.folder().resolve("dist.refused/report.html")))
        .containsPattern("unfollowed.{0,80}jackson-databind");
  }

  /** The entries that a refused build names. */
  private static List<String> leaking(Result build) {
    build.refused();
    return Pattern.compile("a secret reaches [^#\\n]*(?:#(\\w+))?")
        .matcher(build.err())
        .results()
        .map(found -> found.group(1))
        .distinct()
        .toList();
  }
}
