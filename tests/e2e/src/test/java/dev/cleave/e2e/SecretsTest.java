package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a service's enclave gets its keys unattended. */
class SecretsTest {
  private static final String FIRST = "first-key-16byte";
  private static final String SECOND = "second-key-of-24-bytes..";

  private final Path folder = Io.scratch();

  private Path write(String name, String text) {
    return Io.write(folder.resolve(name), text);
  }

  private Path list(String text) {
    Path draft = write("draft", text);
    return Io.get(
        () -> Files.move(draft, folder.resolve("secrets.toml"), StandardCopyOption.ATOMIC_MOVE));
  }

  private static void assertRefused(String words, Object... options) {
    Result result = Bank.service(Vault.newState(), options).run();
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains(words).doesNotContain("\tat ", FIRST, SECOND);
  }

  private static void assertBothVersions(Object... options) {
    try (Served served = Bank.serve(options);
        Command.Running host = served.host(Bank.app()).start()) {
      assertThat(host.ask("reveal key 0")).isEqualTo("2 " + SECOND);
      assertThat(host.ask("reveal key 1")).isEqualTo(FIRST);
    }
  }

  private static void assumeInstalled(String program) {
    assumeTrue(
        new Command("sh", "-c", "command -v $0", program).run().status() == 0,
        program + " is not installed");
  }

  @Test
  void versionsComeFromFilesRotateAndOutliveTheirSource() {
    write("key/1", FIRST);
    try (Served served =
            Bank.serve(
                "--secrets", list("[key]\nfolder = 'key'\ncurrent = 1"), "--refresh", "200ms");
        Command.Running host = served.host(Bank.app()).start()) {
      assertThat(host.ask("reveal key 0")).isEqualTo("1 " + FIRST);
      assertThat(host.ask("reveal key 2")).contains("has no version 2");
      write("key/2", SECOND);
      Io.await(() -> host.ask("reveal key 2").equals(SECOND));
      assertThat(host.ask("reveal key 0")).isEqualTo("1 " + FIRST);
      list("[key]\nfolder = 'key'");
      Io.await(() -> host.ask("reveal key 0").equals("2 " + SECOND));

      write("other/1", FIRST);
      list("[key]\nfolder = 'gone'\n[other]\nfolder = 'other'");
      Path audit = served.state().resolve("audit.log");
      Io.await(() -> host.ask("reveal other 1").equals(FIRST));
      assertThat(Io.read(audit)).contains("\"secrets-stale\",\"secret\":\"key\"");
      write("third/1", SECOND);
      list("[key]\nfolder = 'gone'\n[other]\nfolder = 'third'");
      Io.await(
          () -> Io.read(audit).contains("\"secret-replaced\",\"secret\":\"other\",\"version\":1"));
      list("[key]\nfolder = 'gone'");
      Io.await(() -> Io.read(audit).contains("secret-removed"));
      served.running().killEnclave();
      assertThat(Bank.afterLoss(host, "reveal key 1")).isEqualTo(FIRST);
      assertThat(Io.read(audit)).contains("{\"current\":2,\"versions\":[1,2]}");
      assertThat(Io.files(served.state()).values())
          .isNotEmpty()
          .noneMatch(bytes -> Web.holds(bytes, FIRST.getBytes(UTF_8)));
    }
  }

  @Test
  @Thorough
  void aSourceThatIsWrongStopsTheStart() {
    write("key/1", FIRST);
    write("odd/new.txt", FIRST);
    assertRefused("has only [1]", "--secrets", list("[key]\nfolder = 'key'\ncurrent = 2"));
    assertRefused("is no version", "--secrets", list("[key]\nfolder = 'odd'"));
    assertRefused("is missing", "--secrets", list("[key]\nfile = 'gone'"));
    assertRefused("does not say where", "--secrets", list("[key]"));
    assertRefused(
        "https",
        "--secrets",
        list("[key]\nvault = 'http://vault.invalid'\npath = 'a/b'\ntoken-file = 't'"));
  }

  @Test
  @Thorough
  void aFileThatAHostCouldReadIsRefused(@TempDir Path top) throws IOException {
    Files.setAttribute(top, "unix:mode", 0755);
    Path dist = Io.copy(Bank.app().dist(), top.resolve("dist"));
    Path key = Io.write(top.resolve("key"), FIRST);
    Files.setAttribute(key, "unix:mode", 0644);
    Path list = Io.write(top.resolve("secrets.toml"), "[key]\nfile = 'key'");
    Files.setAttribute(list, "unix:mode", 0644);
    Command serve =
        Command.cleave("serve", dist, "--state", top.resolve("state"), "--secrets", list)
            .with(
                "--socket",
                top.resolve("run/s"),
                "--allow-user",
                60123,
                "--expect",
                Bank.app().measurement());
    assertThat(serve.run().err()).contains("Every user can read " + key);
    Files.setAttribute(key, "unix:mode", 0600);
    try (Served _ = Served.start(serve, top)) {
      for (int i = 0; i < 200; i++) {
        try (SocketChannel stranger =
            SocketChannel.open(UnixDomainSocketAddress.of(top.resolve("run/s")))) {
          assertThat(stranger.read(ByteBuffer.allocate(1))).isPositive();
        }
      }
    }
    assertThat(
            Io.read(top.resolve("state/audit.log"))
                .lines()
                .filter(line -> line.contains("refused")))
        .as("a stranger cannot fill the log")
        .satisfiesExactly(
            first -> assertThat(first).contains("\"count\":1,"),
            rest -> assertThat(rest).contains("\"count\":199,"));

    Path open = Io.write(top.resolve("open"), "");
    Files.setAttribute(open, "unix:mode", 0666);
    for (String source :
        List.of(
            "file = 'open'\npkcs11 = 'key'\npin-file = 'key'\nlabel = 'a'",
            "file = 'key'\npkcs11 = 'open'\npin-file = 'key'\nlabel = 'a'",
            "vault = 'https://127.0.0.1:1'\npath = 'a/b'\ntoken-file = 'key'\nca-file = 'open'")) {
      Io.write(list, "[key]\n" + source);
      assertThat(serve.run().err()).contains("Other users can write to " + open);
    }

    assumeTrue(
        Files.getAttribute(key, "unix:uid").equals(0), "only root can give a file any group");
    Io.write(list, "[key]\nfile = 'key'");
    Files.setAttribute(key, "unix:mode", 0640);
    Files.setAttribute(key, "unix:gid", 60123);
    assertThat(serve.run().err()).contains("60123 can read " + key + " through a group");
  }

  @Test
  @Thorough
  void aHardwareModuleUnwrapsThem() {
    assumeInstalled("softhsm2-util");
    Path library = Path.of("/usr/lib/softhsm/libsofthsm2.so");
    assumeTrue(Files.exists(library), "SoftHSM's library is not where Debian has it");
    Path settings = write("softhsm2.conf", "directories.tokendir = " + Io.scratch());
    write("pin", "246810\n");
    write("1", FIRST);
    write("2", SECOND);
    String script =
        """
        set -e
        softhsm2-util --init-token --free --label token --pin 246810 --so-pin 135790
        printf 'name = token\\nlibrary = %s\\nslotListIndex = 0' "$1" >provider
        "$0" -genseckey -alias wrapping -keyalg AES -keysize 256 -storetype PKCS11 -keystore NONE \\
          -addprovider SunPKCS11 -providerarg provider -storepass 246810
        """;
    new Command("sh", "-c", script, Command.JDK_25.resolve("bin/keytool"), library)
        .in(folder)
        .env("SOFTHSM2_CONF", settings.toString())
        .run()
        .succeeded();
    Path list =
        list(
            "[key]\nfolder = 'wrapped'\npkcs11 = '%s'\npin-file = 'pin'\nlabel = 'wrapping'"
                .formatted(library));
    Consumer<String> wrap =
        file ->
            Command.cleave("wrap", "key", folder.resolve(file), "--secrets", list)
                .env("SOFTHSM2_CONF", settings.toString())
                .run()
                .succeeded();
    List.of("1", "2").forEach(wrap);
    assertThat(Io.files(folder.resolve("wrapped")).values())
        .hasSize(2)
        .noneMatch(file -> Web.holds(file, FIRST.getBytes(UTF_8)));
    Path state = Vault.newState();
    Command serve =
        Bank.service(state, "--secrets", list, "--refresh", "100ms")
            .env("SOFTHSM2_CONF", settings.toString());
    try (Served served = Served.start(serve, state);
        Command.Running host = served.host(Bank.app()).start()) {
      assertThat(host.ask("reveal key 0")).isEqualTo("2 " + SECOND);
      assertThat(host.ask("reveal key 1")).isEqualTo(FIRST);
      wrap.accept("1");
      Io.await(() -> host.ask("reveal key 0").equals("3 " + FIRST));
    }
    byte[] changed = Io.files(folder.resolve("wrapped")).get("3");
    changed[changed.length - 20] ^= 1;
    Io.write(folder.resolve("wrapped/3"), changed);
    assertThat(serve.run().err()).contains("Version 3 does not unwrap");
    Io.write(folder.resolve("wrapped/3"), Io.files(folder.resolve("wrapped")).get("1"));
    assertThat(serve.run().err())
        .as("another version's file")
        .contains("Version 3 does not unwrap");
    write("pin", "000000");
    assertThat(serve.run().err()).contains("CKR_PIN_INCORRECT").doesNotContain("000000");
  }

  @Test
  @Thorough
  void vaultGivesThemToATokenOrALogin() throws Exception {
    assumeInstalled("vault");
    String address;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address = "127.0.0.1:" + free.getLocalPort();
    }
    Command server =
        new Command(
                "vault", "server", "-dev-tls", "-dev-tls-cert-dir=" + folder, "-dev-no-store-token")
            .with("-dev-root-token-id=root-token", "-dev-listen-address=" + address);
    try (Command.Running vault = server.env("HOME", folder.toString()).start()) {
      while (!vault.readLine().contains("Root Token")) {
        // It is still starting.
      }
      String script =
          """
          set -e
          for key in %s %s deleted; do vault kv put secret/app/key value="$(printf %%s $key | base64)"; done
          vault kv delete secret/app/key
          echo 'path "secret/+/app/*" { capabilities = ["read"] }' | vault policy write app -
          openssl genrsa -out issuer.key; openssl rsa -in issuer.key -pubout -out issuer.pub
          vault auth enable jwt; vault write auth/jwt/config jwt_validation_pubkeys=@issuer.pub
          vault write auth/jwt/role/app role_type=jwt user_claim=sub bound_subject=pod token_policies=app
          url() { base64 -w0 | tr '+/' '-_' | tr -d =; }
          signed=$(printf '{"alg":"RS256"}' | url).$(printf '{"sub":"pod","iat":%%s,"exp":%%s}' $(date +%%s) $(($(date +%%s) + 600)) | url)
          echo "$signed.$(printf %%s "$signed" | openssl dgst -sha256 -sign issuer.key | url)" >jwt
          """
              .formatted(FIRST, SECOND);
      new Command("sh", "-c", script)
          .in(folder)
          .env("VAULT_ADDR", "https://" + address)
          .env("VAULT_CACERT", folder + "/vault-ca.pem")
          .env("VAULT_TOKEN", "root-token")
          .env("NO_PROXY", "127.0.0.1")
          .run()
          .succeeded();
      String where = "[key]\nvault = 'https://%s'\npath = 'secret/app/key'\n".formatted(address);
      String trusting = where + "ca-file = 'vault-ca.pem'\n";
      write("token", "root-token\n");
      assertBothVersions("--secrets", list(trusting + "token-file = 'token'"));
      assertBothVersions(
          "--secrets", list(trusting + "token-file = 'jwt'\nauth = 'jwt'\nrole = 'app'"));
      assertRefused("cannot be reached", "--secrets", list(where + "token-file = 'token'"));
      write("token", FIRST);
      assertRefused("answers 403", "--secrets", list(trusting + "token-file = 'token'"));
    }
  }

  @Test
  @Thorough
  void aBrokerReleasesThemOnlyToEvidenceThatPasses() {
    write("key/1", FIRST);
    write("key/2", SECOND);
    Command.cleave("keygen", "--platform", folder.resolve("fleet")).run().succeeded();
    Path root = folder.resolve("fleet.root");
    String policy =
        "measurements = ['%s']\nplatform-keys = ['fleet.pub']\nallow = ['software']"
            .formatted(Bank.app().measurement());
    Function<String, Command> broker =
        key ->
            Command.cleave("keys", "--secrets", list("[key]\nfolder = 'key'"), "--listen", 0)
                .with("--key", Vault.KEYS.resolve(key), "--policy", write("policy.toml", policy));
    try (Command.Running keys = broker.apply("owner.key").start()) {
      String address = keys.readLine().replaceFirst(".* ", "");
      assertBothVersions("--keys", address, "--platform-root", root);
      assertThat(keys.readLine()).contains("Released [key] to " + Bank.app().measurement());

      assertRefused("released nothing", "--keys", address);
      assertThat(keys.readLine()).contains("Released nothing", "key");
      Path other = Io.copy(Bank.app().dist(), Io.scratch().resolve("dist"));
      Io.write(other.resolve("enclave/extra"), "");
      assertThat(
              Command.cleave(
                      "serve",
                      other,
                      "--state",
                      Vault.newState(),
                      "--keys",
                      address,
                      "--platform-root",
                      root)
                  .run()
                  .err())
          .contains("released nothing");
      assertThat(keys.readLine()).contains("Released nothing", "measurement");
    }
    try (Command.Running impostor = broker.apply("client.key").start()) {
      assertRefused(
          "released nothing",
          "--keys",
          impostor.readLine().replaceFirst(".* ", ""),
          "--platform-root",
          root);
      assertThat(impostor.readLine()).contains("is not listed");
    }
  }
}
