package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.host.Listing;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** What the sgx back end does on a machine with only a JDK. */
@Thorough
class SgxImageTest {
  private static final String SOURCE =
      """
      @Trusted class Box { int one() { return 1; } }
      public class Main { public static void main(String[] a) { System.out.println(new Box().one()); } }
      """;
  private static final String NO_PROGRAMS = Io.scratch().toString();

  private static App app;
  private static Result build;
  private static String text;
  private static TomlParseResult manifest;

  private static Result build(App app) {
    return Command.cleave("build", "app.jar", "--out", "dist", "--backend", "sgx")
        .env("PATH", NO_PROGRAMS)
        .in(app.folder())
        .run();
  }

  @BeforeAll
  static void buildWithoutGramine() {
    app =
        App.of(SOURCE)
            .configured(
                """
                memory = "1G"
                [limits]
                threads = 64
                [grants]
                read = ['/srv/a "b" \\ \u00e9']
                temp = ["/var/tmp/t"]
                devices = ["/dev/ttyS9", "/dev/urandom"]
                env = ["LD_PRELOAD"]
                """);
    build = build(app).succeeded();
    text = Io.read(app.dist().resolve("enclave/gramine.manifest"));
    manifest = Toml.parse(text);
    assertThat(manifest.errors()).isEmpty();
  }

  private static TomlArray array(String key) {
    return manifest.getArrayOrEmpty(key);
  }

  @Test
  void everyFileOfTheImageIsTrustedByItsHashAndNoPathOfTheBuildIsNamed() {
    Map<String, String> expected = new TreeMap<>();
    Io.files(app.dist().resolve("enclave"))
        .forEach((path, bytes) -> expected.put("file:" + path, Listing.sha256(bytes)));
    expected.remove("file:gramine.manifest");
    Map<String, String> trusted = new TreeMap<>();
    for (Object file : array("sgx.trusted_files").toList()) {
      TomlTable table = (TomlTable) file;
      trusted.put(table.getString("uri"), table.getString("sha256"));
    }
    assertThat(trusted)
        .isEqualTo(expected)
        .containsKeys("file:system/lib/libc.so.6", "file:system/ld.so.preload", "file:grants");
    assertThat(text).doesNotContain(app.folder().toString(), Command.JDK_25.toString());
  }

  @Test
  void onlyTheRegionAndTheGrantsPassUnchecked() {
    assertThat(array("sgx.allowed_files").toList())
        .containsExactlyInAnyOrder(
            "dev:/proc/self/fd/102", "dev:/dev/ttyS9", "file:/srv/a \"b\" \\ é", "file:/var/tmp/t");
    assertThat(array("fs.mounts").toList())
        .filteredOn(mount -> "untrusted_shm".equals(((TomlTable) mount).getString("type")))
        .extracting(mount -> ((TomlTable) mount).getString("uri"))
        .containsExactly("dev:/proc/self/fd/102");
    assertThat(manifest.dottedKeySet())
        .filteredOn(key -> key.endsWith(".passthrough"))
        .containsExactly("loader.env.CLEAVE_ENV_LD_PRELOAD.passthrough");
    assertThat(array("sys.debug__mock_syscalls").toList())
        .extracting(call -> ((TomlTable) call).getString("name"))
        .contains("socket", "connect", "listen", "execve");
    assertThat(Io.read(app.dist().resolve("enclave/enclave.options")))
        .contains("-Dcleave.word-by-word=true");
  }

  @Test
  void aReleaseBuildHasNoInsecureOptionAndIsSizedFromItsMemory() {
    assertThat(text).doesNotContain("insecure__", "experimental__");
    assertThat(manifest.getBoolean("sgx.debug")).isFalse();
    assertThat(manifest.getBoolean("sgx.edmm_enable")).isTrue();
    assertThat(manifest.getString("sgx.file_check_policy")).isEqualTo("strict");
    assertThat(manifest.getString("sgx.enclave_size")).isEqualTo("8192M");
    assertThat(manifest.getLong("sgx.max_threads")).isEqualTo(160);
  }

  @Test
  void withoutAKeyTheBuildSaysWhatTheImageIsGoodFor() {
    assertThat(build.out() + build.err()).contains("Not signed", "set key under [sgx]");
  }

  @ParameterizedTest
  @CsvSource({
    "'', false, gramine-sgx is not on the PATH. Install the package gramine",
    "direct, false, gramine-direct is not on the PATH",
    "direct, true, CLEAVE_PRODUCTION forbids gramine-direct",
    "dircet, false, Set it to sgx or direct"
  })
  void theLaunchNamesWhatStopsIt(String gramine, String production, String message) {
    Result run =
        app.split()
            .env("PATH", NO_PROGRAMS)
            .env("CLEAVE_GRAMINE", gramine)
            .env("CLEAVE_PRODUCTION", production)
            .run();
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains(message);
  }

  @Test
  void theDoctorNamesTheMissingTool() {
    Result run = Command.cleave("doctor", "--backend", "sgx").env("PATH", NO_PROGRAMS).run();
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).contains("gramine-sgx is not on the PATH", "/dev/sgx_enclave", "aesm");
  }

  @ParameterizedTest
  @CsvSource({
    "sgx.key = 'absent.pem', absent.pem cannot be read",
    "sgx.key = 'key.pem', gramine-sgx-sign is not on the PATH",
    "sgx.transport = 'pipe', shared or serial",
    "sgx.libc = '.', has no libc.so.6",
    "grants.devices = ['/dev/attestation/keys'], the host must not replace",
    "grants.read = ['/usr/lib/x86_64-linux-gnu'], the host must not replace"
  })
  void whatCannotBeBuiltIsRefused(String line, String message) throws IOException {
    App other = new App(Io.scratch()).configured(line);
    Files.copy(app.jar(), other.jar());
    Io.write(other.folder().resolve("key.pem"), "");
    build(other).refused(message);
  }
}
