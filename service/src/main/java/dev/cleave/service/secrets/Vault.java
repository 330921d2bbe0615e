package dev.cleave.service.secrets;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * A field, in Base64, of each live version of a secret in Vault's key-value engine, version 2.
 *
 * @param path the engine's mount, a slash, and the secret's path
 * @param tokenFile a token, or with a {@code login} the JWT to log in with
 * @param authorities the certificates to trust in place of the JDK's
 */
public record Vault(
    URI server,
    String path,
    String field,
    Path tokenFile,
    Optional<Login> login,
    Optional<Path> authorities)
    implements Source {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  /** The mount of a Kubernetes or JWT method, and a role there. */
  public record Login(String method, String role) {}

  @Override
  public NavigableMap<Integer, byte[]> fetch(Guard guard) throws IOException {
    String credential = guard.readCredential(tokenFile);
    if (authorities.isPresent()) {
      guard.requireFixed(authorities.get());
    }
    try (HttpClient client =
        HttpClient.newBuilder().connectTimeout(TIMEOUT).sslContext(tls()).build()) {
      if (login.isEmpty()) {
        return read(client, credential);
      }
      String token = logIn(client, login.get(), credential);
      NavigableMap<Integer, byte[]> versions = read(client, token);
      send(
          client,
          request("auth/token/revoke-self")
              .header("X-Vault-Token", token)
              .POST(HttpRequest.BodyPublishers.noBody()));
      return versions;
    } catch (RuntimeException e) {
      // Its message could quote the answer or the token.
      throw new IOException(
          server
              + " does not answer for "
              + path
              + " as Vault's key-value engine, version 2, does ("
              + e.getClass().getSimpleName()
              + ").");
    }
  }

  private String logIn(HttpClient client, Login as, String jwt) throws IOException {
    JsonObject body = new JsonObject();
    body.addProperty("role", as.role());
    body.addProperty("jwt", jwt);
    return ask(
            client,
            request("auth/" + as.method() + "/login")
                .POST(HttpRequest.BodyPublishers.ofString(body.toString())))
        .getAsJsonObject("auth")
        .get("client_token")
        .getAsString();
  }

  private NavigableMap<Integer, byte[]> read(HttpClient client, String token) throws IOException {
    NavigableMap<Integer, byte[]> versions = new TreeMap<>();
    JsonObject listed = get(client, "metadata", "", token).getAsJsonObject("versions");
    for (String number : listed.keySet()) {
      if (isLive(listed.getAsJsonObject(number))) {
        int version = Integer.parseInt(number);
        versions.put(
            version,
            decode(
                get(client, "data", "?version=" + version, token).getAsJsonObject("data"),
                version));
      }
    }
    if (versions.isEmpty()) {
      throw new IOException("Every version of " + path + " in Vault is deleted.");
    }
    return versions;
  }

  private static boolean isLive(JsonObject version) {
    String deletion = version.get("deletion_time").getAsString();
    return !version.get("destroyed").getAsBoolean()
        && (deletion.isEmpty()
            || OffsetDateTime.parse(deletion).toInstant().isAfter(Instant.now()));
  }

  private byte[] decode(JsonObject fields, int version) throws IOException {
    try {
      byte[] secret =
          Base64.getDecoder()
              .decode(
                  fields.has(field) ? fields.get(field).getAsString().replaceAll("\\s", "") : "");
      if (secret.length > 0) {
        return secret;
      }
    } catch (IllegalArgumentException notBase64) {
      // It gets the same answer as one that is missing.
    }
    throw new IOException(
        "Version "
            + version
            + " of "
            + path
            + " in Vault has no field \""
            + field
            + "\" in Base64. Mend or delete that version.");
  }

  private JsonObject get(HttpClient client, String kind, String query, String token)
      throws IOException {
    return ask(
            client,
            request(path.replaceFirst("/", "/" + kind + "/") + query)
                .header("X-Vault-Token", token))
        .getAsJsonObject("data");
  }

  private HttpRequest.Builder request(String rest) {
    return HttpRequest.newBuilder(URI.create(server.toString().replaceFirst("/*$", "/v1/") + rest))
        .timeout(TIMEOUT);
  }

  private JsonObject ask(HttpClient client, HttpRequest.Builder request) throws IOException {
    HttpResponse<String> reply = send(client, request);
    if (reply.statusCode() != HttpURLConnection.HTTP_OK) {
      throw new IOException(
          "Vault answers "
              + reply.statusCode()
              + " for "
              + reply.uri()
              + complaint(reply.body())
              + (reply.statusCode() == HttpURLConnection.HTTP_NOT_FOUND
                  ? ". Check the path."
                  : ". Check that it is unsealed and active, and that the token or role may read"
                      + " the secret's data and metadata."));
    }
    return JsonParser.parseString(reply.body()).getAsJsonObject();
  }

  /** Only Vault's own list of errors is quoted. */
  private static String complaint(String body) {
    return body.startsWith("{\"errors\":[\"")
        ? " ("
            + JsonParser.parseString(body)
                .getAsJsonObject()
                .getAsJsonArray("errors")
                .get(0)
                .getAsString()
                .replaceAll("[\\s\\p{C}]+", " ")
                .strip()
            + ")"
        : "";
  }

  private HttpResponse<String> send(HttpClient client, HttpRequest.Builder request)
      throws IOException {
    try {
      return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    } catch (IOException | InterruptedException e) {
      throw new IOException(
          "Vault cannot be reached at " + server + " (" + e + "). Check the address, and ca-file.",
          e);
    }
  }

  private SSLContext tls() throws IOException {
    try {
      if (authorities.isEmpty()) {
        return SSLContext.getDefault();
      }
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      try (InputStream in = Files.newInputStream(authorities.get())) {
        for (Certificate certificate :
            CertificateFactory.getInstance("X.509").generateCertificates(in)) {
          trusted.setCertificateEntry(String.valueOf(trusted.size()), certificate);
        }
      }
      TrustManagerFactory managers =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      managers.init(trusted);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, managers.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IOException("ca-file must hold certificates in PEM (" + e.getMessage() + ").", e);
    }
  }
}
