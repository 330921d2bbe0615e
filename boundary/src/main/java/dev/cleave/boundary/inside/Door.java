package dev.cleave.boundary.inside;

import dev.cleave.boundary.channel.Transport;
import java.io.IOException;

/** How a back end lets further hosts into an enclave that runs as a service. */
public interface Door {
  // The endings of the names of a host's three files.
  String REGION = ".region";
  String TO_ENCLAVE = ".in";
  String TO_HOST = ".out";

  Way open(String name) throws IOException;

  /** Writes to the service's log, which no host sees. */
  void log(String text);

  /** One host's. */
  interface Way {
    Transport transport();

    /** Any thread may still use the transport afterwards, and then reaches nobody. */
    void close(String why);
  }
}
