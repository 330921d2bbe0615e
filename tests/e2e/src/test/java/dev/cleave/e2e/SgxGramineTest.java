package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.cleave.e2e.Command.Running;
import dev.cleave.host.child.Programs;
import dev.cleave.internal.PacketReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A signed image, with Gramine's own tools and on {@code gramine-direct}. */
@NeedsGramine
class SgxGramineTest {
  private static final String SOURCE =
      """
      import java.io.*; import java.net.*; import java.nio.channels.*; import java.nio.file.*; import java.util.concurrent.*;
      @Trusted class Box {
        static int deep(int n) { return deep(n + 1) + 1; }
        static Object hoard() { List<long[]> all = new ArrayList<>(); while (true) all.add(new long[1 << 16]); }
        static String run(String what, String word) {
          HexFormat hex = HexFormat.of();
          try {
            switch (what) {
              case "overflow": return "" + deep(0);
              case "hoard": return "" + hoard();
              case "env": return "" + System.getenv();
              case "temp": return Files.readString(Files.writeString(Files.createTempFile("a", ""), "kept"));
              case "read": return Files.readString(Path.of(word));
              case "write": return "" + Files.writeString(Path.of(word), "x");
              case "mkdir": return "" + Files.createDirectory(Path.of(word));
              case "list": try (DirectoryStream<Path> all = Files.newDirectoryStream(Path.of(word))) { return "" + all.iterator().hasNext(); }
              case "datagram": return "" + DatagramChannel.open();
              case "name": return "" + InetAddress.getByName(word);
              case "process": return "" + new ProcessBuilder("runtime/bin/java").start();
              case "seal": return hex.formatHex(Enclave.seal(hex.parseHex(word), Sealing.SIGNER, new byte[0]));
              case "unseal": return hex.formatHex(Enclave.unseal(hex.parseHex(word)));
              default: return hex.formatHex(Enclave.attest(hex.parseHex(word)));
            }
          } catch (IOException e) { return "denied"; } catch (VirtualMachineError | EnclaveException e) { return e.getClass().getSimpleName(); }
        }
      }
      public class Main {
        public static void main(String[] args) throws Exception {
          BufferedReader in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
          for (String line; (line = in.readLine()) != null; ) System.out.println(Box.run(line.split(" ")[0], line.substring(line.indexOf(' ') + 1)));
        }
      }
      """;

  private static final Path ROOT = Io.scratch();
  private static App app;
  private static Result build;

  @BeforeAll
  static void buildAndSign() throws IOException {
    new Command(gramine("gramine-sgx-gen-private-key"), ROOT.resolve("key.pem")).run().succeeded();
    Files.createDirectory(ROOT.resolve("temp"));
    app = configured(ROOT.resolve("key.pem"));
    build = app.build("--backend", "sgx").succeeded();
  }

  private static Path gramine(String program) {
    return Programs.find(program).orElseThrow();
  }

  private static App configured(Path key) {
    return App.of(SOURCE)
        .configured(
            """
            memory = "32M"
            [grants]
            read = ["%s/later"]
            temp = ["%1$s/temp"]
            connect = ["127.0.0.1:1"]
            env = ["REGION"]
            [sgx]
            key = "%s"
            product = "vault"
            security-version = 3
            isvsvn = 2
            """
                .formatted(ROOT, key));
  }

  private static Command direct(App built) {
    return built
        .split()
        .env("CLEAVE_GRAMINE", "direct")
        .env("CLEAVE_STATE", ROOT.resolve("state").toString());
  }

  private static String policy(App built) {
    return Command.cleave("measure", "--policy", built.dist()).run().succeeded().out();
  }

  @Test
  void theBuildAndThePolicyGiveTheMrenclaveThatGramineSigned() {
    Path image = app.dist().resolve("enclave");
    new Command(gramine("gramine-manifest-check"), image.resolve("gramine.manifest.sgx"))
        .run()
        .succeeded();
    Command view = new Command(gramine("gramine-sgx-sigstruct-view"), "--output-format=json");
    JsonObject signed =
        JsonParser.parseString(view.with(image.resolve("gramine.sig")).run().succeeded().out())
            .getAsJsonObject();
    String mrenclave = signed.get("mr_enclave").getAsString();
    assertThat(signed.get("debug_enclave").getAsBoolean()).isFalse();
    assertThat(build.out() + build.err())
        .contains("MRENCLAVE " + mrenclave, "ISVPRODID " + signed.get("isv_prod_id"));
    assertThat(signed.get("isv_svn").getAsInt()).isEqualTo(2);
    assertThat(policy(app)).contains('"' + mrenclave + '"');
    assertThat(Io.read(image.resolve("gramine.manifest.sgx"))).doesNotContain("insecure__");
  }

  @Test
  void aBuildInAnotherFolderIsTheSameToTheByte() {
    App again = configured(ROOT.resolve("key.pem")).builtAfresh("--backend", "sgx");
    assertThat(again.measurement()).isEqualTo(app.measurement());
  }

  @Test
  void aKeyOfAnotherKindIsRefused() {
    configured(Io.write(Io.scratch().resolve("key.pem"), "not a key"))
        .build("--backend", "sgx")
        .refused("gramine-sgx-sign failed", "gramine-sgx-gen-private-key");
  }

  @Test
  void withoutSgxTheLaunchNamesTheDeviceAndDoesNotFallBack() {
    assumeFalse(Files.exists(Path.of("/dev/sgx_enclave")), "this machine has SGX");
    try (Running host = app.split().start()) {
      host.tell("env");
      Result run = host.finish();
      assertThat(run.out()).isEmpty();
      assertThat(run.err()).contains("/dev/sgx_enclave does not exist", "CLEAVE_GRAMINE=direct");
    }
  }

  @Test
  void aMovedImageSurvivesItsLimitsAndHasOnlyItsGrants() {
    App moved = new App(Io.scratch().resolve("\u00e9 b"));
    Io.files(app.dist()).forEach((path, bytes) -> Io.write(moved.dist().resolve(path), bytes));
    Path other = Io.write(ROOT.resolve("other"), "private");
    try (Running host = direct(moved).env("REGION", "eu").start()) {
      assertThat(host.ask("overflow")).isEqualTo("StackOverflowError");
      assertThat(host.ask("hoard")).isEqualTo("OutOfMemoryError");
      assertThat(host.ask("env")).isEqualTo("{REGION=eu}");
      assertThat(host.ask("temp")).isEqualTo("kept");
      for (String request :
          new String[] {
            "read " + other,
            "read " + ROOT.resolve("state/root.key"),
            "write " + ROOT.resolve("new"),
            "write grants",
            "mkdir " + ROOT.resolve("new"),
            "list " + ROOT,
            "datagram",
            "name ip6-localhost",
            "process"
          }) {
        assertThat(host.ask(request)).as(request).isEqualTo("denied");
      }
      assertThat(host.finish().succeeded().err()).contains("warning: insecure", "without SGX");
    }
  }

  @Test
  void evidenceWithoutSgxSaysSoAndFailsTheImagesPolicy() {
    Path folder = Io.scratch();
    try (Running host = direct(app).start()) {
      Io.write(folder.resolve("evidence"), HexFormat.of().parseHex(host.ask("attest 01")));
    }
    Io.write(folder.resolve("policy.toml"), policy(app));
    Object[] verify = {
      "verify", "evidence", "--allow=software", "--collateral", ROOT.resolve("state/platform.pem")
    };
    assertThat(
            Command.cleave(verify)
                .with("--expect", app.measurement())
                .in(folder)
                .run()
                .succeeded()
                .out())
        .contains("sgx-direct", "software");
    assertThat(Command.cleave(verify).with("--policy=policy.toml").in(folder).run().status())
        .isEqualTo(1);
  }

  /** A {@code gramine-direct} that first mounts a folder where SGX's files would be. */
  private static Path gramineWith(Path attestation) {
    String manifest = Io.read(app.dist().resolve("enclave/gramine.manifest"));
    Path changed =
        Io.write(
            attestation.resolveSibling("changed.manifest"),
            manifest.replace(
                "fs.mounts = [",
                "fs.mounts = [{ path = '/dev/attestation', uri = 'file:" + attestation + "' },"));
    String script =
        Io.read(gramine("gramine-direct"))
            .replaceFirst("\n", "\nset -- " + changed.resolveSibling("changed") + "\n");
    Path folder = Io.scratch();
    assertThat(Io.write(folder.resolve("gramine-direct"), script).toFile().setExecutable(true))
        .isTrue();
    return folder;
  }

  @Test
  void theShreddedImageTakesItsKeysAndQuoteFromAStandIn()
      throws IOException, GeneralSecurityException {
    Path files = ROOT.resolve("temp/attestation");
    Io.write(files.resolve("attestation_type"), "dcap");
    Io.write(files.resolve("report"), ByteBuffer.allocate(432).put(64, (byte) 0xe1).array());
    Io.write(files.resolve("quote"), "q".repeat(5000));
    Io.write(files.resolve("keys/_sgx_mrenclave"), "e".repeat(16));
    Io.write(files.resolve("keys/_sgx_mrsigner"), "s".repeat(16));
    Command command = direct(app).env("PATH", gramineWith(files).toString());
    String sealed;
    try (Running host = command.start()) {
      sealed = host.ask("seal 2a");
      assertThat(host.ask("unseal " + sealed)).isEqualTo("2a");
      PacketReader evidence = new PacketReader(HexFormat.of().parseHex(host.ask("attest 01")));
      evidence.header("cleave-evidence 1\n");
      assertThat(evidence.text()).isEqualTo("sgx");
      byte[] claims = evidence.bytes();
      assertThat(new String(claims, ISO_8859_1))
          .contains("backend sgx\n", "measurement e100", "product vault\nversion 3\n");
      assertThat(files.resolve("user_report_data"))
          .hasBinaryContent(MessageDigest.getInstance("SHA-512").digest(claims));
      assertThat(evidence.text()).isEqualTo("q".repeat(5000));
    }
    Io.write(files.resolve("keys/_sgx_mrsigner"), "t".repeat(16));
    try (Running host = command.start()) {
      assertThat(host.ask("unseal " + sealed)).isEqualTo("UnsealException");
    }
  }
}
