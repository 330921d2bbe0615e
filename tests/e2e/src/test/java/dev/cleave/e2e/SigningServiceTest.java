package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Real Tomcat on the host, the RSA key in the enclave, and real HTTP in between. */
class SigningServiceTest {
  @Test
  void signaturesFromTheSplitServiceVerify() throws Exception {
    App app = new App(Io.scratch());
    Result build =
        Command.cleave(
                "build",
                Command.ROOT.resolve("examples/signing-service/target/signing-service.jar"),
                "--out",
                app.dist())
            .run()
            .succeeded();
    assertThat(build.err()).isEmpty();
    assertThat(app.methods()).isLessThanOrEqualTo(11_500);
    assertThat(app.entries())
        .containsExactly(
            "com.example.signing.Signer#<init>()",
            "com.example.signing.Signer#publicKey()",
            "com.example.signing.Signer#sign(byte[])");
    assertThat(Io.unzip(app.dist().resolve("enclave/classes.jar")).keySet())
        .filteredOn(name -> !name.startsWith("dev/cleave/"))
        .containsExactly("com/example/signing/Signer.class");

    try (Command.Running service =
            Command.java(
                    Command.jdk17(),
                    "-Djava.io.tmpdir=" + app.folder(),
                    "-jar",
                    app.dist().resolve("host.jar"),
                    0)
                .unprivileged()
                .start();
        HttpClient client = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
      String base = service.readLine().replace("Listening on ", "");
      String pem =
          client
              .send(
                  HttpRequest.newBuilder(URI.create(base + "/key")).build(),
                  HttpResponse.BodyHandlers.ofString())
              .body();
      PublicKey key =
          KeyFactory.getInstance("RSA")
              .generatePublic(
                  new X509EncodedKeySpec(
                      Base64.getMimeDecoder().decode(pem.replaceAll("-----.*-----", ""))));

      Random random = new Random(1);
      List<byte[]> documents = new ArrayList<>();
      List<CompletableFuture<HttpResponse<byte[]>>> replies = new ArrayList<>();
      for (int i = 0; i < 60; i++) {
        byte[] document = new byte[i * i * i];
        random.nextBytes(document);
        documents.add(document);
        replies.add(
            client.sendAsync(
                HttpRequest.newBuilder(URI.create(base + "/sign"))
                    .POST(HttpRequest.BodyPublishers.ofByteArray(document))
                    .build(),
                HttpResponse.BodyHandlers.ofByteArray()));
      }
      for (int i = 0; i < documents.size(); i++) {
        HttpResponse<byte[]> reply = replies.get(i).join();
        assertThat(reply.statusCode()).isEqualTo(200);
        assertThat(verifies(key, documents.get(i), reply.body())).isTrue();
        assertThat(verifies(key, "another document".getBytes(UTF_8), reply.body())).isFalse();
      }
    }
  }

  private static boolean verifies(PublicKey key, byte[] document, byte[] signature)
      throws GeneralSecurityException {
    Signature verifier = Signature.getInstance("SHA256withRSA");
    verifier.initVerify(key);
    verifier.update(document);
    return verifier.verify(signature);
  }
}
