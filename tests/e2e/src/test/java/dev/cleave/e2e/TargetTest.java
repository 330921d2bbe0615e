package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.cleave.partition.feature.Providers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Images for a named platform, from a JDK that the build does not run. */
@Thorough
class TargetTest {
  private static final String ARM64 = "CLEAVE_TEST_ARM64";
  private static final String OTHER_JDK = "CLEAVE_TEST_OTHER_JDK";
  private static final String GLIBC_LOADER = "/lib64/ld-linux-x86-64.so.2";

  /** It needs a security provider, a charset that macOS keeps elsewhere, and a JNI library. */
  private static final String SOURCE =
      """
      import com.github.luben.zstd.Zstd;
      import java.nio.file.*;
      @Trusted class Safe {
        static byte[] seal(String text, Sealing to) throws Exception {
          return Enclave.seal(Zstd.compress(text.getBytes("GBK")), to);
        }
        static String open(byte[] sealed) throws Exception {
          return new String(Zstd.decompress(Enclave.unseal(sealed), 99), "GBK");
        }
        static String where() {
          return System.getProperty("os.arch") + " " + System.getProperty("java.runtime.version");
        }
      }
      public class Main {
        public static void main(String[] steps) throws Exception {
          System.out.println(Safe.where());
          for (String step : steps) {
            Path file = Path.of(step);
            if (!Files.exists(file)) {
              Files.write(file, Safe.seal("pin 4711", Sealing.valueOf("" + file.getFileName())));
            }
            try {
              System.out.println(Safe.open(Files.readAllBytes(file)));
            } catch (UnsealException e) {
              System.out.println("refused");
            }
          }
        }
      }
      """;

  private static App app;
  private static Path zstd;
  private static Path jdk;
  private static Path x64;
  private static Result built;

  /** The x64 JDK is a copy of this one, in which nothing could be run. */
  @BeforeAll
  static void buildForEveryTarget() throws IOException {
    assumeTrue(System.getProperty("os.arch").equals("amd64"), "these tests run on x86-64");
    zstd = RealLibrariesTest.jars("zstd").getFirst();
    app = App.of(App.compile(17, List.of(zstd), SOURCE));
    jdk = Files.createDirectory(app.folder().resolve("x64"));
    for (String part : List.of("bin", "conf", "legal", "lib", "release")) {
      // A distribution's JDK may have links that lead nowhere.
      new Command("cp", "-RL", Command.JDK_25.resolve(part), jdk).run();
    }
    Files.delete(jdk.resolve("lib/jrt-fs.jar"));
    jdk.resolve("bin/java").toFile().setExecutable(false, false);
    boolean both = System.getenv(ARM64) != null;
    app.configured(
        "insecure-without = ['landlock', 'seccomp']\n[target-jdk]\nlinux-x64 = 'x64'\n"
            + (both ? "linux-aarch64 = '" + System.getenv(ARM64) + "/jdk'" : ""));
    built =
        app.build("-cp", zstd, "--target", both ? "linux-x64,linux-aarch64" : "linux-x64")
            .succeeded();
    x64 = both ? app.dist().resolve("linux-x64") : app.dist();
  }

  private static JsonObject report(Path dist) {
    return JsonParser.parseString(Io.read(dist.resolve("report.json"))).getAsJsonObject();
  }

  private static String measurement(Path dist) {
    return report(dist).get("measurement").getAsString();
  }

  private static Command host(Path dist, Path state, Object... steps) {
    return Command.java(Command.JDK_25, "-jar", dist.resolve("host.jar"))
        .with(steps)
        .env("CLEAVE_STATE", state.toString());
  }

  /** Without it, the calling test is skipped. */
  private static Path fetched(String variable) {
    String folder = System.getenv(variable);
    assumeTrue(folder != null, variable + " is not set; tests/e2e/fetch-jdks prints it");
    return Path.of(folder);
  }

  private static Path armDist() {
    fetched(ARM64);
    return app.dist().resolve("linux-aarch64");
  }

  @Test
  void anotherBuilderGivesTheSameMeasurement() {
    Path folder = Io.scratch();
    Path moved = Io.get(() -> Files.createSymbolicLink(folder.resolve("jdk"), jdk));
    Path security = Io.write(folder.resolve("java.security"), "security.provider.5=SUN\n");
    String other = System.getenv(OTHER_JDK);
    Command.java(other == null ? Command.JDK_25 : Path.of(other), "-XX:TieredStopAtLevel=1")
        .with("-XX:+UseParallelGC", "-XX:NewSize=384m")
        .with("-Dos.name=Mac OS X", "-Dos.arch=aarch64", "-Djava.security.properties=" + security)
        .with("-Duser.language=tr", "-Duser.timezone=Asia/Tokyo", "-Dline.separator=\r\n")
        .with("-jar", Command.TOOL, "build", app.jar(), "-cp", zstd, "--out", "dist")
        .with("--target", "linux-x64", "--target-jdk", "linux-x64=" + moved)
        .env("XDG_CACHE_HOME", folder.resolve("cache").toString())
        .in(folder)
        .run()
        .succeeded();
    assertThat(measurement(folder.resolve("dist"))).isEqualTo(measurement(x64));
    assertThat(folder.resolve("dist/sbom.cdx.json"))
        .hasSameBinaryContentAs(x64.resolve("sbom.cdx.json"));
  }

  @Test
  void theTableOfProvidersIsThatOfThisJdk() {
    assertThat(Providers.table()).containsExactlyElementsOf(Providers.running());
  }

  @Test
  void anUpdateOfTheJdkOpensWhatWasSealedToTheSignerAndFlagsOldTraces() {
    Path other = fetched(OTHER_JDK);
    String name = report(x64).getAsJsonObject("jdk").get("name").getAsString();
    assertThat(name).startsWith(Runtime.version() + " by ").endsWith(" on linux-x64");
    Path folder = Io.scratch();
    Path old = Io.write(folder.resolve("old.trace"), "cleave-trace 1\njdk " + name + "\n");
    Path bare = Io.write(folder.resolve("bare.trace"), "cleave-trace 1\njdk " + Runtime.version());
    String version =
        Io.read(other.resolve("release")).replaceFirst("(?s).*RUNTIME_VERSION=\"(.*?)\".*", "$1");
    assumeTrue(!version.equals(Runtime.version().toString()), OTHER_JDK + " is this very JDK");
    Path renewed = Io.write(folder.resolve("new.trace"), Io.read(old) + "jdk " + version);
    Path updated = folder.resolve("dist");
    Result build =
        Command.cleave("build", app.jar(), "-cp", zstd, "--out", updated, "--target", "linux-x64")
            .with("--target-jdk", "linux-x64=" + other)
            .with("--trace", old, "--trace", bare, "--trace", renewed)
            .run()
            .succeeded();
    assertThat(build.err())
        .contains(
            "old.trace: this trace is stale: it was recorded on JDK " + name,
            "the image has " + version,
            "bare.trace: this trace is stale",
            "cleave trace --target linux-x64")
        .doesNotContain("new.trace");
    assertThat(Io.read(updated.resolve("sbom.cdx.json")))
        .contains(version)
        .doesNotContain(Runtime.version().toString());

    Command.cleave("keygen", "author").in(folder).run().succeeded();
    Path state = Vault.newState();
    for (Path dist : List.of(x64, updated)) {
      Path signature = folder.resolve("enclave.sig");
      Command.cleave("sign", "--measurement", measurement(dist), "--key", "author.key")
          .with("--product", "safe", "--security-version", 1, "--out", signature)
          .in(folder)
          .run()
          .succeeded();
      Result run =
          host(dist, state, folder.resolve("SIGNER"), folder.resolve("MEASUREMENT"))
              .env("CLEAVE_SIGNATURE", signature.toString())
              .run()
              .succeeded();
      assertThat(run.err()).as("no protection is missing").isEmpty();
      assertThat(run.lines())
          .isEqualTo(
              dist.equals(x64)
                  ? List.of("amd64 " + Runtime.version(), "pin 4711", "pin 4711")
                  : List.of("amd64 " + version, "pin 4711", "refused"));
    }
  }

  @Test
  void anImageForAnotherProcessorIsRefusedByName() {
    Path arm = armDist();
    assertThat(built.out()).contains("linux-x64 with glibc 2.", "linux-aarch64 with glibc 2.");
    String refusal = "The image is for linux-aarch64, and this machine is linux-x64";
    assertThat(host(arm, Vault.newState()).run().err()).contains(refusal, "--target linux-x64");
    assertThat(serve(arm).err()).contains(refusal);
    Command.cleave("measure", app.dist()).run().refused("the folder of one target");
  }

  private static Result serve(Path dist) {
    Result result = Command.cleave("serve", dist, "--state", Vault.newState()).run();
    assertThat(result.status()).isEqualTo(1);
    return result;
  }

  /** Makes a program ask for the loader of musl, as Alpine's do. */
  private static void linkToMusl(Path program) throws IOException {
    String musl = "/lib/ld-musl-x86_64.so.1";
    Files.writeString(
        program,
        Files.readString(program, ISO_8859_1)
            .replace(GLIBC_LOADER, musl + "\0".repeat(GLIBC_LOADER.length() - musl.length())),
        ISO_8859_1);
  }

  @Test
  void anImageForAnotherLibcIsRefusedByName() throws IOException {
    assumeTrue(!Files.exists(Path.of("/lib/ld-musl-x86_64.so.1")), "musl is installed");
    Path dist = Io.copy(x64, Io.scratch().resolve("dist"));
    linkToMusl(dist.resolve("enclave/runtime/bin/java"));
    assertThat(serve(dist).err()).contains("for linux-x64 with musl", "this machine uses glibc");
  }

  @Test
  void aWrongJdkIsRefusedBeforeAnythingIsBuilt() throws IOException {
    App plain = new App(Io.scratch());
    plain.build("--target", "linux-x64").refused("no JDK is named", "--target-jdk linux-x64=DIR");
    plain
        .build(
            "--target=linux-x64,linux-aarch64",
            "--target-jdk=linux-x64=" + jdk,
            "--target-jdk=linux-aarch64=" + jdk)
        .refused("this JDK is for linux-x64", "JDK 25 for linux-aarch64");
    assertThat(plain.dist()).doesNotExist();

    Path fake = Io.scratch();
    Object[] options = {"--target", "linux-x64", "--target-jdk", "linux-x64=" + fake};
    Io.write(fake.resolve("release"), "JAVA_VERSION=\"21.0.4\"");
    plain.build(options).refused("this is JDK 21.0.4");
    Io.write(fake.resolve("release"), "JAVA_VERSION=\"25\"");
    Io.write(fake.resolve("bin/java"), Files.readAllBytes(jdk.resolve("bin/java")));
    Io.write(fake.resolve("lib/modules"), "short");
    plain.build(options).refused("lib/modules cannot be read");
    Files.createSymbolicLink(fake.resolve("conf"), jdk.resolve("conf"));
    plain.build(options).refused("links out of the JDK", "cp -RL");
    linkToMusl(fake.resolve("bin/java"));
    plain.build(options).refused("with musl");
  }

  /** A service may outlive the JVM's own handling too, so this watches the handler alone. */
  @Test
  void theArm64HandlerZeroesATruncatedSlotAndPassesOtherFaultsOn() {
    Emulator emulator = Emulator.of(fetched(ARM64));
    List<Path> runtime =
        List.of(
            Command.ROOT.resolve("enclave/target/classes"),
            Command.ROOT.resolve("boundary/target/classes"));
    App probe =
        App.of(
            App.compile(
                25,
                runtime,
                """
                import dev.cleave.enclave.linux.*;
                public class Main {
                  static final int SLOT = 1 << 16, READ_WRITE = 3, SHARED = 1, FIXED = 0x10;
                  static long map(String path, long at) throws Exception {
                    return Linux.require(Syscall.MMAP, at, SLOT, READ_WRITE,
                        at == 0 ? SHARED : SHARED | FIXED, Linux.open(path, 2));
                  }
                  static String read(long address) {
                    try {
                      int value = Memory.intAt(address);
                      Thread.sleep(1); // The JVM reports a fault at some later point.
                      return "" + value;
                    } catch (InternalError | InterruptedException e) {
                      return e.getClass().getSimpleName();
                    }
                  }
                  public static void main(String[] args) throws Exception {
                    long arena = Truncation.guardedArena(3, SLOT);
                    long[] places =
                        {map("whole", arena), map("cut", arena + SLOT) + 5000,
                         map("whole", arena + 2 * SLOT), map("cut", 0)};
                    System.out.println(read(places[1]));
                    for (long place : places) System.out.println(read(place));
                  }
                }
                """));
    Io.write(probe.folder().resolve("whole"), new byte[] {7});
    Io.write(probe.folder().resolve("cut"), "");
    Command java =
        emulator
            .java("--patch-module=java.base=" + App.classPath(runtime))
            .with("--add-exports=java.base/dev.cleave.enclave.linux=ALL-UNNAMED");
    assertThat(java.with("-jar", probe.jar()).in(probe.folder()).run().succeeded().lines())
        .containsExactly("0", "7", "0", "7", "InternalError");
  }

  /** QEMU offers neither Landlock nor seccomp filters, so the image has waived both. */
  @Test
  void theArm64ImageServesUnderEmulationAndOutlivesATruncatedRegion() throws IOException {
    Path arm = armDist();
    Emulator emulator = Emulator.of(fetched(ARM64));
    Path state = Vault.newState();
    try (Served served =
        Served.start(emulator.java("-jar", Command.TOOL, "serve", arm, "--state", state), state)) {
      assertThat(served.said().get("Measurement")).isEqualTo(measurement(arm));
      served.corruptRegion(
          true,
          () -> {
            Result run =
                host(arm, state, Io.scratch().resolve("MEASUREMENT"))
                    .env("CLEAVE_SERVICE", served.socket().toString())
                    .run()
                    .succeeded();
            assertThat(run.out()).matches("aarch64 25\\S*\npin 4711\n");
          });
    }
  }
}
