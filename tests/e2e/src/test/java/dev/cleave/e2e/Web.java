package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Requests to a server that a test has started on loopback. */
record Web(int port) {
  HttpResponse<byte[]> send(String path, String form) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
    if (!form.isEmpty()) {
      request
          .header("Content-Type", "application/x-www-form-urlencoded")
          .POST(HttpRequest.BodyPublishers.ofString(form));
    }
    try (HttpClient client = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build()) {
      return Io.get(() -> client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray()));
    }
  }

  /** The status, a space and the body. */
  String text(String path, String form) {
    HttpResponse<byte[]> reply = send(path, form);
    return reply.statusCode() + " " + new String(reply.body(), UTF_8);
  }

  /** Reads a server's output up to the line that gives its port. */
  static Web of(Command.Running server, String before) {
    Pattern port = Pattern.compile(before + "(\\d+)");
    while (true) {
      Matcher line = port.matcher(server.readLine());
      if (line.find()) {
        return new Web(Integer.parseInt(line.group(1)));
      }
    }
  }

  static boolean holds(byte[] dump, byte[] secret) {
    return new String(dump, ISO_8859_1).contains(new String(secret, ISO_8859_1));
  }
}
