package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.RSAPrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stock JSSE in Tomcat serves TLS with a key that only the enclave has read. */
@Thorough
class KeysTest {
  private static final Path SECRETS = Io.scratch();
  private static Path provider;

  @BeforeAll
  static void build() {
    App keys = new App(Io.scratch()).configured("[grants]\nread = ['" + SECRETS + "']");
    String jar = Command.cleave("classpath", "keys").run().succeeded().out().strip();
    Command.cleave("build", jar, "--library", "--pack", "--out", "dist")
        .in(keys.folder())
        .run()
        .succeeded();
    assertThat(keys.entries()).hasSize(2);
    provider = keys.dist().resolve("host.jar");
    makeKey("RSA", "rsa:2048");
    makeKey("EC", "ec", "-pkeyopt", "ec_paramgen_curve:P-256");
  }

  private static void makeKey(String name, Object... kind) {
    new Command(
            "openssl",
            "req",
            "-x509",
            "-nodes",
            "-subj",
            "/CN=test",
            "-addext",
            "subjectAltName=IP:127.0.0.1",
            "-keyout",
            name + ".key",
            "-out",
            name + ".crt",
            "-newkey")
        .with(kind)
        .in(SECRETS)
        .run()
        .succeeded();
  }

  private static Command.Running serve(Path key, String certificate) {
    return serve(key.toString(), certificate, "-Dcleave.state=" + Vault.newState());
  }

  private static Command.Running serve(String key, String certificate, String setting) {
    Path store =
        Io.write(
            Io.scratch().resolve("keys.txt"),
            "cleave-keys = 1\r\nserver.key = "
                + key
                + " \r\nserver.chain = "
                + SECRETS.resolve(certificate));
    Path security =
        Io.write(Io.scratch().resolve("java.security"), "security.provider.13=Cleave\n");
    return Tomcat.start(
        List.of(provider),
        """
        SSLHostConfig tls = new SSLHostConfig();
        var certificate = new SSLHostConfigCertificate(tls, SSLHostConfigCertificate.Type.UNDEFINED);
        certificate.setCertificateKeystoreType("Cleave");
        certificate.setCertificateKeystoreFile("%s");
        tls.addCertificate(certificate);
        connector.addSslHostConfig(tls);
        connector.setProperty("SSLEnabled", "true");
        Tomcat.addServlet(tomcat.addContext("", null), "hello", new jakarta.servlet.http.HttpServlet() {
          @Override protected void doGet(jakarta.servlet.http.HttpServletRequest in, jakarta.servlet.http.HttpServletResponse out) throws java.io.IOException { out.getWriter().print("hello"); }
        }).addMapping("/");\
        """
            .formatted(store),
        "-Djava.security.properties=" + security, setting);
  }

  @ParameterizedTest
  @CsvSource({"RSA, RSA-PSS", "EC, ECDSA"})
  void tomcatServesTls13AndItsHeapLacksTheKey(String kind, String signature) throws Exception {
    Path key = SECRETS.resolve(kind + ".key");
    Path certificate = SECRETS.resolve(kind + ".crt");
    try (Command.Running tomcat = serve(key, kind + ".crt")) {
      String address = "127.0.0.1:" + Web.of(tomcat, "port ").port();
      for (String version : List.of("1.3", "1.2")) {
        assertThat(
                new Command(
                        "curl",
                        "-sS",
                        "--noproxy",
                        "*",
                        "--tlsv" + version,
                        "--tls-max",
                        version,
                        "--cacert",
                        certificate,
                        "https://" + address)
                    .run()
                    .succeeded()
                    .out())
            .isEqualTo("hello");
      }
      assertThat(
              new Command(
                      "openssl",
                      "s_client",
                      "-brief",
                      "-tls1_3",
                      "-CAfile",
                      certificate,
                      "-connect",
                      address)
                  .merged()
                  .run()
                  .out())
          .contains("TLSv1.3", "Verification: OK")
          .containsPattern("(?i)Signature type: " + signature.replace("-", ".*"));

      Path file = Io.scratch().resolve("heap.hprof");
      new Command(
              Command.jdk17().resolve("bin/jcmd"),
              tomcat.process.pid(),
              "GC.heap_dump",
              "-all",
              file)
          .run()
          .succeeded();
      byte[] dump = Files.readAllBytes(file);
      assertThat(Web.holds(dump, Arrays.copyOfRange(body(certificate), 100, 140)))
          .as("the certificate")
          .isTrue();
      PrivateKey real =
          KeyFactory.getInstance(kind).generatePrivate(new PKCS8EncodedKeySpec(body(key)));
      byte[] secret =
          (real instanceof RSAPrivateKey rsa
                  ? rsa.getPrivateExponent()
                  : ((ECPrivateKey) real).getS())
              .toByteArray();
      assertThat(Web.holds(dump, Arrays.copyOfRange(secret, secret.length - 24, secret.length)))
          .as("the key")
          .isFalse();
      assertThat(Web.holds(dump, Io.read(key).lines().toList().get(1).getBytes(UTF_8)))
          .as("its file")
          .isFalse();
    }
  }

  @Test
  void aKeyCanBeASecretOfAServiceAndOutlivesItsEnclave() {
    Path state = Vault.newState();
    Path list = Io.write(Io.scratch().resolve("secrets.toml"), "[tls]\nfile = '" + Io.copy(SECRETS.resolve("EC.key"), Io.scratch().resolve("key")) + "'");
    try (Served served = Served.start(Command.cleave("serve", provider.getParent(), "--state", state, "--secrets", list), state);
        Command.Running tomcat = serve("secret:tls@1", "EC.crt", "-Dcleave.service=" + served.socket())) {
      Command curl =
          new Command("curl", "-sS", "--noproxy", "*", "--cacert", SECRETS.resolve("EC.crt"))
              .with("https://127.0.0.1:" + Web.of(tomcat, "port ").port());
      assertThat(curl.run().succeeded().out()).isEqualTo("hello");
      served.running().killEnclave();
      Io.await(() -> curl.run().out().equals("hello"));
    }
  }

  private static byte[] body(Path pem) {
    return Base64.getMimeDecoder().decode(Io.read(pem).replaceAll("-----.*-----", ""));
  }

  @Test
  void aKeyThatIsNotGrantedOrNotTheCertificatesIsRefused() {
    try (Command.Running tomcat =
        serve(
            Io.write(Io.scratch().resolve("other.key"), Io.read(SECRETS.resolve("EC.key"))),
            "EC.crt")) {
      assertThat(tomcat.finish().err()).contains("other.key (Permission denied)", "[grants]");
    }
    makeKey("other", "ec", "-pkeyopt", "ec_paramgen_curve:P-256");
    try (Command.Running tomcat = serve(SECRETS.resolve("other.key"), "EC.crt")) {
      assertThat(tomcat.finish().err()).contains("is not the key of the first certificate");
    }
  }
}
