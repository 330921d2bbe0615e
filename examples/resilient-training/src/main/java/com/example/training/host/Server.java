package com.example.training.host;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.example.training.enclave.Model;
import com.example.training.network.Network;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Answers a POST of an image's pixels with its digit, on loopback. */
final class Server {
  private static final String PATH = "/classify";

  private Server() {}

  /** Port 0 takes any that is free. */
  static void start(Model model, int port) throws IOException {
    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    HttpServer server = HttpServer.create(address, 0);
    server.createContext(PATH, exchange -> answer(model, exchange));
    server.start();
    System.out.println("Listening: http://localhost:" + server.getAddress().getPort() + PATH);
  }

  private static void answer(Model model, HttpExchange exchange) throws IOException {
    if (!exchange.getRequestMethod().equals("POST")) {
      exchange.getResponseHeaders().set("Allow", "POST");
      reply(exchange, HTTP_BAD_METHOD, "POST an image.");
      return;
    }
    byte[] image = exchange.getRequestBody().readNBytes(Network.PIXELS + 1);
    try {
      reply(exchange, HTTP_OK, Integer.toString(model.classify(image)));
    } catch (IllegalArgumentException e) {
      reply(exchange, HTTP_BAD_REQUEST, String.valueOf(e.getMessage()));
    }
  }

  private static void reply(HttpExchange exchange, int status, String line) throws IOException {
    try (exchange) {
      byte[] body = (line + "\n").getBytes(UTF_8);
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
