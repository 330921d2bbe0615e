package dev.cleave.host;

import dev.cleave.boundary.channel.Transport;
import java.io.IOException;
import java.nio.file.Path;

/** A way to run an enclave. It has a public constructor without parameters. */
public interface Backend {
  /** Starts an image that was checked against its measurement. */
  Running start(Path image) throws IOException;

  /** An enclave that was started. */
  interface Running {
    Transport transport();

    /** The enclave has answered its first call. */
    default void ready() {}

    /** Ends the enclave if it still runs, and says in whole sentences why the connection failed. */
    String stop(Throwable cause);
  }
}
