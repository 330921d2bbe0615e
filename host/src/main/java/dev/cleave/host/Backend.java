package dev.cleave.host;

import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.channel.Transport;
import java.io.IOException;

/** A way to run an enclave. It has a public constructor without parameters. */
public interface Backend {
  /**
   * Starts an image. It may prepare while the image is hashed, and runs nothing of it until {@code
   * check} has passed.
   */
  Running start(Launch launch, Check check) throws IOException;

  /** Waits until the image is known to have its measurement. */
  interface Check {
    void await() throws IOException;
  }

  /** An enclave that was started. */
  interface Running {
    Transport transport();

    /** The enclave has answered its first call. */
    default void ready() {}

    /** Serves the back end's half inside. */
    default byte[] answer(byte[] request) {
      throw new Refusal("this back end takes no requests");
    }

    /** Ends the enclave if it still runs, and says in whole sentences why the connection failed. */
    String stop(Throwable cause);
  }
}
