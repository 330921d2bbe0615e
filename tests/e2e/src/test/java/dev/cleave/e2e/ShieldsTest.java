package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The ready shields and one of the program's own, around classes with no marks. */
class ShieldsTest {
  private static final Path SHIELD = Command.ROOT.resolve("shield/target/classes");
  private static final String SOURCE =
      """
      import dev.cleave.shield.*; import java.io.*; import java.nio.file.*;
      @Trusted @Shield(parameters = "java.lang.String") class Verdict {
        public static boolean accepts(String method, byte[] record) {
          byte[] value = new RecordCipher(DataKey.ofSecret("data")).decrypt(record);
          return Boolean.TRUE.equals(Shielded.of(Verdict.class, method).call(new String(value)));
        }
      }
      public class Main {
        public static class Legacy {
          public void shout(Reader in, Writer out) throws IOException {
            while (in.ready()) out.write(Character.toUpperCase(in.read()));
          }
          public void swallow(InputStream in, OutputStream out) {
            try { in.transferTo(out); } catch (Exception e) { }
          }
          public static int twice(String number) { return 2 * Integer.parseInt(number); }
          public static boolean isShort(String text) throws InterruptedException {
            System.out.println(text);
            new Exception(text).printStackTrace();
            Thread helper = new Thread(() -> Integer.parseInt(text), text);
            helper.start();
            helper.join();
            return text.length() < 3;
          }
          public static int[] codes(String text) { return text.chars().toArray(); }
          public static String leak(String text) { System.out.println(text); return text; }
        }
        static void file(String method, String from, String to) throws IOException {
          try (InputStream in = new FileInputStream(from); OutputStream out = new FileOutputStream(to)) {
            FileShield.apply("app.Main$Legacy#" + method, in, out);
          } catch (ShieldException e) { System.out.println(e.getMessage()); }
        }
        public static void main(String[] args) throws IOException {
          file("shout", args[0], "shouted.enc");
          file("swallow", args[1], "swallowed.enc");
          try { file("shout", args[0], "/dev/full"); } catch (IOException e) { System.out.println(e.getMessage()); }
          byte[][] records = Files.readAllLines(Path.of(args[2])).stream().map(Base64.getDecoder()::decode).toArray(byte[][]::new);
          RecordShield twice = new RecordShield("app.Main$Legacy#twice");
          Files.write(Path.of("twice.txt"), Arrays.stream(twice.applyAll(Arrays.copyOf(records, 2))).map(Base64.getEncoder()::encodeToString).toList());
          System.out.println(Verdict.accepts("app.Main$Legacy#isShort", records[0]) + " " + Verdict.accepts("app.Main$Legacy#isShort", records[2]));
          try { twice.apply(records[2]); } catch (ShieldException e) { e.printStackTrace(); System.out.println(e.getMessage()); }
          try { new RecordShield("app.Main$Legacy#codes").apply(records[2]); } catch (ShieldException e) { System.out.println(e.getMessage()); }
          try { new RecordShield("app.Main$Legacy#leak").apply(records[2]); } catch (ShieldException e) { System.out.println(e.getMessage()); }
        }
      }
      """;
  private static final String ATTACHED =
      """
      [shields]
      "app.Main$Legacy#shout"   = "dev.cleave.shield.FileShield"
      "app.Main$Legacy#swallow" = "dev.cleave.shield.FileShield"
      "app.Main$Legacy#twice"   = "dev.cleave.shield.RecordShield"
      "app.Main$Legacy#codes"   = "dev.cleave.shield.RecordShield"
      "app.Main$Legacy#isShort" = "app.Verdict"
      """;

  private static App app(String toml) {
    return App.of(App.compile(17, List.of(SHIELD), SOURCE)).configured(toml);
  }

  @Test
  @Thorough
  void theHostHandlesOnlyCiphertextAndRunsOnlyWhatIsAttached() {
    Owner owner = new Owner();
    App app = app(ATTACHED + owner.trusting("[remote]\nprovisioners = [\"broker.pub\"]\n"));
    app.built("--classpath", SHIELD);
    assertThat(app.report().get("shields").toString()).contains("Legacy#twice", "RecordShield");
    String text = "pin 4711 of Zoë\n".repeat(100_000);
    Path file = owner.encrypt(Io.write(Io.scratch().resolve("text"), text));
    byte[] bytes = Io.get(() -> Files.readAllBytes(file));
    bytes[bytes.length / 2] ^= 1;
    Path changed = Io.write(Io.scratch().resolve("changed.enc"), bytes);
    Path records =
        owner.encrypt(Io.write(Io.scratch().resolve("r"), "21\n-4\npin 4711\n"), "--records");

    Result run;
    try (Owner.Broker broker = owner.broker(app)) {
      run = broker.known(app.split(Command.JDK_25, file, changed, records)).run().succeeded();
    }

    assertThat(run.out() + run.err()).doesNotContain("4711 ", "pin");
    assertThat(run.err()).contains("A thread inside threw java.lang.NumberFormatException");
    assertThat(run.lines())
        .satisfiesExactly(
            line -> assertThat(line).startsWith("The encrypted file was changed"),
            line -> assertThat(line).isEqualTo("No space left on device"),
            line -> assertThat(line).isEqualTo("true false"),
            line -> assertThat(line).contains("twice threw java.lang.NumberFormatException"),
            line -> assertThat(line).contains("which has no text"),
            line -> assertThat(line).contains("not attached", "under [shields]"));
    Path shouted = app.folder().resolve("shouted.enc");
    assertThat(owner.decrypt(shouted, "--result-of", file).succeeded().out())
        .isEqualTo("PIN 4711 OF ZOË\n".repeat(100_000));
    assertThat(owner.decrypt(app.folder().resolve("swallowed.enc")).status()).isEqualTo(1);
    assertThat(owner.decrypt(app.folder().resolve("twice.txt"), "--records").lines())
        .containsExactly("42", "-8");

    assertThat(app.split(Command.JDK_25, file, changed, records).run().err())
        .contains("CLEAVE_KEYS");
  }

  @Test
  void aWrongAttachmentIsABuildError() {
    app("""
    [shields]
    "app.Main$Legacy#shuot" = "dev.cleave.shield.FileShield"
    "app.Main$Legacy"       = "dev.cleave.shield.RecordShield"
    "app.Main$Legacy#twice" = "app.Main"
    """)
        .build("--classpath", SHIELD)
        .refused("has no public method shuot", "shout", "wraps a method", "app.Main is no shield");
  }

  @Test
  @Thorough
  void anEntryThatGoesRoundAShieldIsABuildError() {
    app("trusted = [\"app.Main$Legacy\"]\nentry = [\"app.Main$Legacy#twice\"]\n" + ATTACHED)
        .build("--classpath", SHIELD)
        .refused("the host could go round it through app.Main$Legacy#twice");
  }

  @Test
  @Thorough
  void aFailedCommandLosesNothingAndLeavesNothing() {
    Owner owner = new Owner();
    Path plain = Io.write(Io.scratch().resolve("plain"), "x".repeat(10_000));
    Path file = owner.encrypt(plain);
    Result again = Command.cleave("encrypt", file, "--key", owner.key, "--out", plain).run();
    assertThat(again.status()).isEqualTo(1);
    assertThat(again.err()).contains("--replace");

    byte[] bytes = Io.get(() -> Files.readAllBytes(file));
    bytes[bytes.length - 1] ^= 1;
    Io.write(file, bytes);
    Result changed =
        Command.cleave("decrypt", file, "--key", owner.key, "--out", plain, "--replace").run();
    assertThat(changed.status()).isEqualTo(1);
    assertThat(changed.err()).contains("was changed");
    assertThat(Io.files(plain.getParent())).containsOnlyKeys("plain");
    assertThat(Io.read(plain)).isEqualTo("x".repeat(10_000));
    assertThat(owner.decrypt(plain).err()).contains("no encrypted file");
  }

  @Test
  @Thorough
  void aTabInAValueCannotLeaveAFieldInTheClear() {
    Owner owner = new Owner();
    String good = "Ann\t4111\n\nBob\t5500\n";
    Path file = owner.encrypt(Io.write(Io.scratch().resolve("good"), good), "--field", 2);
    assertThat(owner.decrypt(file, "--field", 2).out()).isEqualTo(good);

    Path bad = Io.write(Io.scratch().resolve("bad"), good + "Cy\tJr\t3400\n");
    Result result =
        Command.cleave("encrypt", bad, "--field", 2, "--key", owner.key, "--out", "-").run();
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("Line 4 has 3 fields, and those before it have 2");
    assertThat(result.out()).doesNotContain("Cy");
  }

  @Test
  @Thorough
  void whatWrappedCodeLogsDoesNotReachTheHostsLogback() {
    Path lib = Io.scratch();
    new Command("unzip", "-qj", SpringTest.JAR, "*/logback-*", "*/slf4j-api-*", "-d", lib)
        .run()
        .succeeded();
    List<Path> libraries = Stream.concat(Stream.of(SHIELD), Engines.list(lib).stream()).toList();
    String source =
        """
        import org.slf4j.LoggerFactory;
        @Trusted @dev.cleave.shield.Shield(parameters = "java.lang.String") class Own {
          static int run() { return (Integer) dev.cleave.shield.Shielded.of(Own.class, "app.Main#length").call("pin 4711"); }
        }
        public class Main {
          public static int length(String text) { LoggerFactory.getLogger("in").error(text); return text.length(); }
          public static void main(String[] args) { LoggerFactory.getLogger("out").error("length " + Own.run()); }
        }
        """;
    App app =
        App.of(App.compile(17, libraries, source))
            .configured("[shields]\n\"app.Main#length\" = \"app.Own\"");
    Result run = app.built("--classpath", App.classPath(libraries)).split().merged().run();
    assertThat(run.out()).contains("length 8").doesNotContain("pin");
  }
}
