package dev.cleave.service;

import java.util.function.BooleanSupplier;
import java.util.concurrent.Executors;

import dev.cleave.boundary.remote.Address;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;

/** Answers an orchestrator over HTTP: {@code /live} while the service runs, {@code /ready} while its enclave does. */
final class Probes {
  private static final int OK = 200;
  private static final int NOT_FOUND = 404;
  private static final int UNAVAILABLE = 503;

  private Probes() {}

  /** Returns the address, with the port that the system chose if it was 0. */
  static String start(String address, BooleanSupplier ready) throws IOException {
    InetSocketAddress local = Address.parse(address);
    HttpServer server;
    try {
      server = HttpServer.create(local, 0);
    } catch (IOException e) {
      throw new IOException(
          "Nothing can listen on " + address + " (" + e.getMessage() + "). Give --probes a free port.", e);
    }
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            int status =
                switch (String.valueOf(exchange.getRequestURI().getPath())) {
                  case "/live" -> OK;
                  case "/ready" -> ready.getAsBoolean() ? OK : UNAVAILABLE;
                  default -> NOT_FOUND;
                };
            exchange.sendResponseHeaders(status, -1);
          }
        });
    server.start();
    return Address.format(new InetSocketAddress(local.getAddress(), server.getAddress().getPort()));
  }
}
