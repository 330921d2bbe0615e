package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.junit.jupiter.api.Test;

/**
 * {@code cleave oci}, with other people's tools as its readers. {@link PodTest} runs the result.
 */
@Thorough
class OciTest {
  private static final String LOGIN = "builder:secret";

  private final Path dist = Images.tokenizer().dist();
  private final Path out = Io.scratch().resolve("out.tar");

  @Test
  void skopeoReadsTheDigestAndTheLabels() {
    Tools.assume("skopeo");
    JsonObject image =
        JsonParser.parseString(
                new Command("skopeo", "inspect", "oci-archive:" + Images.service())
                    .run()
                    .succeeded()
                    .out())
            .getAsJsonObject();
    assertThat(Images.said().out()).contains("Digest:      " + image.get("Digest").getAsString());
    assertThat(Images.said().err()).isEmpty();
    assertThat(image.getAsJsonObject("Labels").get("dev.cleave.measurement").getAsString())
        .isEqualTo(Images.tokenizer().measurement());
  }

  @Test
  void aCopyOfTheBuildOnTheSameBaseFromARegistryGivesTheSameBytes() throws IOException {
    Tools.assume("skopeo", "docker-registry", "openssl", "curl");
    Path expected = Images.service();
    Path folder = Io.scratch();
    Path copy = Io.copy(dist, folder.resolve("another dist"));
    new Command("chmod", "-R", "u=rwx,go=", copy).run().succeeded();
    String address = "127.0.0.1:" + Tools.freePort();
    String base = address + "/base:1";
    try (Command.Running _ = registry(folder, address)) {
      new Command("skopeo", "copy", "--dest-tls-verify=false", "--dest-creds", LOGIN)
          .with("oci-archive:" + Images.base(), "docker://" + base)
          .run()
          .succeeded();
      Command oci = Images.oci(copy, base, out).env("DOCKER_CONFIG", folder.toString());
      oci.run().refused("cannot be reached", "--insecure-registry");
      oci.with("--insecure-registry").run().refused("Unauthorized", "docker login");
      Io.write(
          folder.resolve("config.json"),
          "{\"auths\": {\"%s\": {\"auth\": \"%s\"}}}"
              .formatted(address, Base64.getEncoder().encodeToString(LOGIN.getBytes(UTF_8))));
      oci.env("TZ", "Asia/Tokyo").run().succeeded();
    }
    assertThat(Files.mismatch(out, expected)).isEqualTo(-1);
  }

  /** It wants a password, and has a certificate that nobody signed. */
  private static Command.Running registry(Path folder, String address) {
    new Command("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256")
        .with("-nodes", "-subj", "/CN=test", "-keyout", "tls.key", "-out", "tls.pem")
        .in(folder)
        .run()
        .succeeded();
    Io.write(
        folder.resolve("users"),
        "builder:" + OpenBSDBCrypt.generate("secret".toCharArray(), new byte[16], 4));
    Io.write(
        folder.resolve("registry.yml"),
        """
        version: 0.1
        log: {level: error, accesslog: {disabled: true}}
        storage: {inmemory: {}}
        auth: {htpasswd: {realm: test, path: users}}
        http: {addr: "%s", tls: {certificate: tls.pem, key: tls.key}}
        """
            .formatted(address));
    Command.Running registry =
        new Command("docker-registry", "serve", "registry.yml").in(folder).start();
    Io.await(
        () ->
            new Command("curl", "-ks", "--noproxy", "*", "https://" + address).run().status() == 0);
    return registry;
  }

  @Test
  void aBaseThatCannotRunTheEnclaveIsRefused() {
    Tools.assume("skopeo", "umoci");
    Path files = Io.write(Io.scratch().resolve("readme"), "no C library").getParent();
    Path saved = Io.scratch().resolve("saved.tar");
    new Command("skopeo", "copy", "oci-archive:" + Images.base(files, "--architecture=s390x"))
        .with("docker-archive:" + saved)
        .run()
        .succeeded();
    Images.oci(dist, saved, out).run().refused("it is for linux/s390x");
    Images.oci(dist, Images.base(files), out).run().refused("glibc");
    assertThat(out.getParent()).isEmptyDirectory();
  }

  @Test
  void eachMistakeIsNamed() throws IOException {
    Path text = Io.write(Io.scratch().resolve("base.tar"), "no tar");
    Images.oci(dist, text, out).run().refused("no tar of an image");
    Images.oci(dist, text, text).run().refused("would replace the base");
    Images.oci(dist, out.resolveSibling("missing.tar"), out).run().refused("no such file");
    Images.oci(dist, "No Such Name", out).run().refused("neither a file nor the reference");
    Images.oci(dist, text, out).with("--java", Io.scratch()).run().refused("no Java 25");
    Images.oci(Io.scratch(), text, out).run().refused("cleave build --out");

    Path other = Io.scratch();
    Files.createSymbolicLink(other.resolve("enclave"), Vault.app().dist().resolve("enclave"));
    Io.copy(Vault.app().dist().resolve("host.jar"), other);
    Images.oci(other, text, out).run().refused("not signed", "cleave sign");
    Io.copy(dist.resolve("enclave.sig"), other);
    Images.oci(other, text, out).run().refused("signs another image");
    assertThat(out.getParent()).isEmptyDirectory();
  }
}
