package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Proposing a split from the marked data. */
class SuggestTest {
  private static final String SHOP =
      """
      record Card(@Secret String number, String holder) {}
      class Store {
        private final Map<String, Card> cards = new HashMap<>();
        void enrol(String name, String number) { cards.put(name, new Card(number, name)); }
        Card find(String name) { return cards.get(name); }
      }
      class Luhn { static int sum(@Secret String number) { return number.chars().sum(); } }
      class Gateway { static byte[] pay(Store store, String name) { return Enclave.seal(new byte[Luhn.sum(store.find(name).number())]); } }
      class Receipts {
        static String line(Store store, String name) { return store.find(name).number().substring(12); }
      }
      class Mailer { static String compose(Store store, String name) { return "Card " + Receipts.line(store, name); } }
      public class Main {
        public static void main(String[] args) {
          Store store = new Store();
          store.enrol("ann", "4111111111111234");
          if (args.length > 0) Gateway.pay(store, "ann");
          System.out.println(Mailer.compose(store, "ann"));
        }
      }
      """;

  private static final String SAFE =
      """
      class Safe { @Secret private static String key = "k"; static boolean has() { return Enclave.declassify(key.isEmpty()); } }
      public class Main { public static void main(String[] args) { Safe.has(); } }
      """;

  static Result suggest(App app, Object... options) {
    return Command.cleave("suggest", "app.jar").with(options).in(app.folder()).run();
  }

  /** The lines below a heading. */
  static List<String> section(Result result, String heading) {
    return result.lines().stream()
        .dropWhile(line -> !line.startsWith(heading))
        .skip(1)
        .takeWhile(line -> !line.isEmpty())
        .map(String::strip)
        .toList();
  }

  private static List<String> trusted(Result result) {
    return section(result, "Trusted classes").stream().map(line -> line.split(" ", 2)[0]).toList();
  }

  @Test
  void itTrustsWhatMakesKeepsOrUsesTheDataAndThatBuildsOnceDeclassified() {
    App app = App.of(SHOP);
    Result proposal = suggest(app, "--no-size", "--write").succeeded();
    assertThat(trusted(proposal)).containsExactly("app.Gateway", "app.Receipts", "app.Store");
    assertThat(proposal.out())
        .contains(
            "Declassification needed (1)",
            "app/Main.java:10: a secret reaches the result of app.Receipts#line");

    App mended =
        App.of(
                SHOP.replace(
                    "store.find(name).number().substring(12)",
                    "Enclave.declassify(store.find(name).number().substring(12))"))
            .configured(Io.read(app.folder().resolve("cleave.toml")));
    assertThat(mended.inline().split().run().succeeded().lines()).containsExactly("Card 1234");
    assertThat(mended.entries()).containsExactlyInAnyOrderElementsOf(section(proposal, "Entries"));
  }

  @Test
  void theSizeIsThatOfTheBuild() {
    App app = App.of(SAFE).configured("lock = 'cleave.lock'\n");
    Result proposal = suggest(app, "--write").succeeded();
    assertThat(app.folder().resolve("cleave.lock")).doesNotExist();
    JsonObject tcb = app.built().report().getAsJsonObject("tcb");
    assertThat(section(proposal, "In the enclave").getLast().split(" +", -1))
        .endsWith(
            Stream.of("classes", "methods", "bytes")
                .map(key -> String.format(Locale.ROOT, "%,d", tcb.get(key).getAsLong()))
                .toArray(String[]::new));
  }

  @Test
  void receiversComeInOnlyIfTheSecretThenEndsInside() {
    App app =
        App.of(
            """
            class Vault {
              @Secret private String key = "key";
              String derived() { return key + 1; }
              String hint() { return key.substring(1); }
              void feed(Sink sink) { sink.take(key + 2); }
            }
            interface Sink { void take(String text); }
            class Sealer implements Sink { public void take(String text) { Enclave.seal(text.getBytes()); } }
            class Relay { static String get(Vault vault) { return vault.derived(); } }
            class Backup { static byte[] of(Vault vault) { return Enclave.seal(Relay.get(vault).getBytes()); } }
            class Banner { static String of(Vault vault) { return "hint: " + vault.hint(); } }
            public class Main {
              public static void main(String[] args) {
                Vault vault = new Vault();
                vault.feed(new Sealer());
                System.out.println(Backup.of(vault).length + Banner.of(vault));
              }
            }
            """);
    Result proposal = suggest(app, "--no-size").succeeded();
    assertThat(trusted(proposal)).containsExactly("app.Backup", "app.Sealer", "app.Vault");
    assertThat(proposal.out()).contains("needed (1)", "Main.java:4: a secret reaches the result");
    assertThat(app.folder().resolve("cleave.toml")).doesNotExist();
  }

  @Test
  void whatTheBuildWouldRefuseIsMendedOrTold() {
    String source =
        """
        class Pin { @Secret private final String digits; Pin(String digits) { this.digits = digits; } String digits() { return digits; } }
        class Lock {
          @Secret private String code = "1";
          int tries;
          boolean opens(Pin pin) { tries++; return Enclave.declassify(code.equals(pin.digits())); }
          void watch(Thread thread) { thread.interrupt(); }
        }
        class SpareLock extends Lock {}
        class Meter { static int read(Lock lock) { return lock.tries; } }
        class Watch { static void start(Lock lock) { lock.watch(Thread.currentThread()); } }
        public class Main {
          public static void main(String[] args) {
            Lock lock = new SpareLock();
            Watch.start(lock);
            System.out.println(lock.opens(new Pin(args[0])) + " " + Meter.read(lock));
          }
        }
        """;
    App app = App.of(source);
    assertThat(trusted(suggest(app, "--no-size", "--write").succeeded()))
        .containsExactly("app.Lock", "app.Meter", "app.Pin", "app.SpareLock", "app.Watch");
    assertThat(app.inline().split("1").run().succeeded().lines()).containsExactly("true 1");

    App stuck = App.of(source.replace("Meter.read(lock)", "lock.tries"));
    suggest(stuck, "--write").refused("Main.java:15", "touches the field app.Lock.tries");
    assertThat(stuck.folder().resolve("cleave.toml")).doesNotExist();
  }

  @Test
  void aRecordThatMainPassesOnBecomesAReference() {
    App app =
        App.of(
            """
            record Key(@Secret byte[] bytes) {}
            class Maker { static Key make() { return new Key(Enclave.secret("key")); } }
            class Backup { static byte[] of(Key key) { return Enclave.seal(key.bytes()); } }
            public class Main { public static void main(String[] args) { Backup.of(Maker.make()); } }
            """);
    Result proposal = suggest(app, "--no-size").succeeded();
    assertThat(trusted(proposal)).containsExactly("app.Backup", "app.Key", "app.Maker");
    assertThat(proposal.out()).contains("A record compares and hashes its fields");
  }

  @Test
  void withoutASecretOutsideMainThereIsNothingToPropose() {
    suggest(App.of("public class Main { public static void main(String[] args) {} }"))
        .refused("nothing is marked secret", "@dev.cleave.Secret");
    suggest(
            App.of(
                "public class Main { @Secret static String key; public static void main(String[]"
                    + " args) { key = args[0]; } }"))
        .refused("app.Main is part of the main class", "a class of their own");
  }

  @Test
  void aLibraryIsMarkedInTheFileAndASecretThatMainTakesIsNotToBeDeclassified() {
    Path library =
        Io.jar(
            Io.scratch().resolve("lib.jar"),
            App.javac(
                17,
                List.of(),
                Map.of(
                    "Key.java",
                    "package lib; public class Key { private String text = \"k\".repeat(2); public"
                        + " String text() { return text; } }")));
    App app =
        App.of(
                App.compile(
                    17,
                    List.of(library),
                    "public class Main { public static void main(String[] args) {"
                        + " System.out.println(new lib.Key().text()); } }"))
            .configured("secret = ['lib.Key#text']");
    Result proposal = suggest(app, "--no-size", "--classpath", library).succeeded();
    assertThat(trusted(proposal)).containsExactly("lib.Key");
    assertThat(proposal.out()).contains("This is the secret itself");
  }

  @Test
  void writingOnlyInsertsIntoTheUsersFile() {
    App app = App.of(SAFE + "class Other {}");
    Path file = app.folder().resolve("cleave.toml");
    String before = "# ours\r\n\"trusted\" = [ # why\r\n  'app.Other' # old\r\n]\r\n[grants]\r\n";
    Io.write(file, before.getBytes(UTF_16));
    suggest(app, "--no-size", "--write").succeeded();
    assertThat(Io.get(() -> Files.readAllBytes(file)))
        .isEqualTo(before.replace("why\r\n", "why\r\n  \"app.Safe\",\r\n").getBytes(UTF_16));
    assertThat(suggest(app, "--no-size", "--write").succeeded().out()).contains("already");

    app.configured("# ours\n\n# trusted = []\n[grants]\nenv = ['A']");
    suggest(app, "--no-size", "--trusted", "app.Other", "--write", "new.toml").succeeded();
    assertThat(Io.read(app.folder().resolve("new.toml")))
        .isEqualTo(
            "# ours\n\ntrusted = [\"app.Other\", \"app.Safe\"]\n# trusted = []\n[grants]\nenv ="
                + " ['A']");
    assertThat(suggest(app, "--config", file, "--write", "new.toml").status()).isEqualTo(2);
  }
}
