package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;

/**
 * The JDK's HTTP client lies in a module that the JVM verifies, and finds its filters by
 * reflection.
 */
class HttpClientTest {
  @Test
  @Thorough
  void itFetchesFromAGrantedHost() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write("served".getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    try {
      String address = "127.0.0.1:" + server.getAddress().getPort();
      App app =
          App.of(
              """
              import java.net.http.*;
              @Trusted class Safe { static String get(String address) throws Exception {
                return HttpClient.newHttpClient().send(HttpRequest.newBuilder(java.net.URI.create("http://" + address)).build(), HttpResponse.BodyHandlers.ofString()).body();
              } }
              public class Main { public static void main(String[] a) throws Exception { System.out.println(Safe.get(a[0])); } }
              """);
      app.configured("[grants]\nconnect = ['" + address + "']").built();
      assertThat(app.split(address).run().succeeded().lines()).containsExactly("served");
    } finally {
      server.stop(0);
    }
  }
}
