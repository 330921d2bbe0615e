package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What is left out of an image, and what happens to code that reaches for it. */
class ShreddingTest {
  private static final String SOURCE =
      """
      import java.net.*; import java.util.concurrent.*; import javax.crypto.*; import javax.crypto.spec.*;
      class Plugin { public Plugin() {} public String toString() { return "plugin"; } }
      @Trusted class Safe {
        static int seal() throws Exception {
          Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
          cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), new GCMParameterSpec(128, new byte[12]));
          return cipher.doFinal(new byte[4]).length;
        }
        static int digest(String name) throws Exception { return java.security.MessageDigest.getInstance(name).digest().length; }
        static String swallow(Callable<Object> risky) { try { return "" + risky.call(); } catch (Throwable e) { return "fallback"; } }
        static String make(String name) { return swallow(() -> Class.forName(name).getConstructor().newInstance()); }
        static String call(String name) { return swallow(() -> Math.class.getMethod(name, double.class).invoke(null, 0.0)); }
        static String read(String name) { return swallow(() -> new String(Safe.class.getResourceAsStream(name).readAllBytes(), "UTF-8")); }
        static String pooled(String name) { return CompletableFuture.supplyAsync(() -> make(name)).join(); }
        static void stranded(String name) throws InterruptedException {
          CountDownLatch made = new CountDownLatch(1);
          Thread maker = new Thread(() -> { if (!make(name).equals("fallback")) made.countDown(); });
          maker.start();
          made.await();
        }
        static String load() throws Exception { return "" + new URLClassLoader(new URL[0]); }
      }
      public class Main {
        static void attempt(Callable<Object> call) {
          try { System.out.println(call.call()); } catch (Exception e) { System.out.println(e.getMessage()); }
        }
        public static void main(String[] args) {
          attempt(() -> Safe.seal() + " " + Safe.digest(args[0]) + " " + Safe.make("no.such.Class"));
          attempt(() -> Safe.make(args[1]));
          attempt(() -> Safe.make(args[2]));
          attempt(() -> Safe.call(args[3]));
          attempt(() -> Safe.read(args[4]));
          attempt(() -> Safe.pooled(args[1]));
          attempt(() -> { Safe.stranded(args[1]); return "made"; });
          System.out.println(Thread.interrupted());
          attempt(Safe::load);
        }
      }
      """;
  private static final Object[] ARGUMENTS = {
    "SHA3-224", "app.Plugin", "java.util.PriorityQueue", "sinh", "/data.txt"
  };

  private static App app;
  private static Result build;

  private static App create() {
    Map<String, byte[]> entries = App.compile(17, List.of(), SOURCE);
    entries.put("data.txt", "data".getBytes(UTF_8));
    return App.of(entries);
  }

  @BeforeAll
  static void build() {
    app = create();
    build = app.build().succeeded();
  }

  private static Result why(String query) {
    return Command.cleave("why", app.dist(), query).run();
  }

  @Test
  void reachingWhatWasLeftOutFailsTheCallEvenIfTheErrorIsSwallowed() {
    List<String> lines = app.split(ARGUMENTS).run().succeeded().lines();
    assertThat(lines.get(0)).isEqualTo("20 28 fallback");
    assertThat(lines.get(1))
        .contains("app.Safe#make", "Add keep = [\"app.Plugin\"] to cleave.toml");
    assertThat(lines.get(2)).contains("Add keep = [\"java.util.PriorityQueue");
    assertThat(lines.get(3)).contains("Add keep = [\"java.lang.Math#sinh\"]");
    assertThat(lines.get(4)).contains("Add resources = [\"data.txt\"]");
    assertThat(lines.get(5)).contains("app.Safe#pooled", "app.Plugin was left out");
  }

  @Test
  void aCallThatWaitsForTheThreadThatFailedDoesNotHang() {
    List<String> lines = app.split(ARGUMENTS).run().succeeded().lines();
    assertThat(lines.get(6)).contains("app.Safe#stranded", "app.Plugin was left out");
    assertThat(lines.get(7)).as("the caller's interrupt status").isEqualTo("false");
  }

  @Test
  @Thorough
  void withoutShreddingNothingIsMissing() {
    App whole = create().built("--shred", "none");
    assertThat(whole.split(ARGUMENTS).run().lines().subList(0, 8))
        .isEqualTo(app.unsplit(ARGUMENTS).run().lines().subList(0, 8));
    assertThat(whole.methods()).isGreaterThan(3 * app.methods());
  }

  @Test
  @Thorough
  void theLinesThatItGivesMendItAndTheDiffShowsTheirCost() {
    App mended =
        create()
            .configured(
                "keep = ['app.Plugin', 'java.util.PriorityQueue', 'java.lang.Math#sinh']\n"
                    + "resources = ['data.txt']")
            .built();
    assertThat(mended.split(ARGUMENTS).run().lines().subList(0, 6))
        .isEqualTo(app.unsplit(ARGUMENTS).run().lines().subList(0, 6));
    assertThat(
            Command.cleave("report", "--diff", app.dist(), mended.dist()).run().succeeded().out())
        .contains(
            "+ app.Plugin#toString()", "+ java.lang.Math#sinh(double)", "cleave.toml keeps it")
        .doesNotContain("app.Safe#seal");
  }

  @Test
  void noClassIsLoadedFromOutsideTheImage() {
    assertThat(app.split(ARGUMENTS).run().lines().getLast())
        .contains("loads only the classes of its measured image");
    assertThat(build.err()).contains("Main.java:21", "loads only the classes of its image");
  }

  @Test
  void aNamedCipherStaysAloneAndAnUnknownDigestKeepsThemAll() {
    assertThat(why("com.sun.crypto.provider.GaloisCounterMode$AESGCM#<init>").succeeded().out())
        .contains(
            "the host calls app.Safe#seal()",
            "app.Safe.seal(Main.java:5), as the Cipher AES/GCM/NoPadding");
    why("com.sun.crypto.provider.CipherBlockChaining").refused("not in the enclave");
    why("com.sun.crypto.provider.ChaCha20Cipher").refused("not in the enclave");
    assertThat(build.err()).contains("Main.java:9", "keeps every MessageDigest");
  }

  @Test
  void eachUnresolvedCallIsReported() {
    assertThat(build.err())
        .contains(
            "Main.java:11): this uses java.lang.Class#forName",
            "Main.java:13): this reads a resource whose name is computed");
    assertThat(app.report().get("unresolved").toString()).contains("Main.java:11");
  }

  @Test
  void whySaysWhatIsMissingAndWhatWasMeant() {
    why("app.Saef").refused("app.Safe");
    why("app.Safe#seall").refused("seal");
    Command.cleave("why", app.folder(), "app.Safe").run().refused("code.json");
  }

  @Test
  void unusedNativeLibrariesAndLaunchersGo() {
    assertThat(Io.files(app.dist().resolve("enclave/runtime")).keySet())
        .contains("bin/java", "lib/server/libjvm.so")
        .doesNotContain(
            "bin/keytool",
            "lib/jspawnhelper",
            "lib/libverify.so",
            "lib/libsimdsort.so",
            "lib/security/cacerts");
  }

  /** The count comes from the image itself, through the JDK's own tools. */
  @Test
  void theReportCountsTheBodiesThatTheImageHas() {
    Path classes = Io.scratch();
    new Command(
            Command.JDK_25.resolve("bin/jimage"),
            "extract",
            "--dir",
            classes,
            app.dist().resolve("enclave/runtime/lib/modules"))
        .run()
        .succeeded();
    long bodies =
        Stream.of(Io.files(classes), Io.unzip(app.dist().resolve("enclave/classes.jar")))
            .flatMap(files -> files.entrySet().stream())
            .filter(file -> file.getKey().endsWith(".class"))
            .flatMap(
                file ->
                    java.lang.classfile.ClassFile.of().parse(file.getValue()).methods().stream())
            .flatMap(method -> method.code().stream())
            .filter(
                code ->
                    !(code.elementList().getFirst()
                            instanceof java.lang.classfile.instruction.InvokeInstruction call
                        && call.name().equalsString("method")
                        && call.owner().asInternalName().endsWith("/Removed")))
            .count();
    assertThat(app.methods()).isEqualTo(bodies);
  }

  @Test
  void theBillOfMaterialsIsValidCycloneDx() throws Exception {
    File file = app.dist().resolve("sbom.cdx.json").toFile();
    org.cyclonedx.parsers.JsonParser parser = new org.cyclonedx.parsers.JsonParser();
    assertThat(parser.validate(file, org.cyclonedx.Version.VERSION_16)).isEmpty();
    assertThat(parser.parse(file).getComponents())
        .extracting(org.cyclonedx.model.Component::getName)
        .contains("app", "java.base", "cleave-enclave")
        .doesNotContain("java.xml");
    assertThat(Io.read(file.toPath())).contains(app.measurement());
  }

  @Test
  void aBuildThatOutgrowsItsBudgetFails() {
    App small = create().configured("max-methods = 100");
    small.build("--backend", "inline").refused("max-methods", "the budget is 100");
    assertThat(small.dist()).doesNotExist();
  }

  /** Its format is a setting, which no constant in the program shows. */
  @Test
  @Thorough
  void theSystemLoggerCanPrintItsDate() {
    App logs =
        App.of(
            """
            @Trusted class Safe { static void log() { System.getLogger("safe").log(System.Logger.Level.INFO, "opened"); } }
            public class Main { public static void main(String[] args) { Safe.log(); } }
            """);
    assertThat(logs.built().split().run().succeeded().err())
        .containsPattern("\\d:\\d\\d:\\d\\d.* app.Safe log\nINFO: opened");
  }
}
