package dev.cleave.script.internal;

import static java.util.Objects.requireNonNull;

import dev.cleave.EnclaveException;
import dev.cleave.script.internal.tape.TapeWriter;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The main class of a split script. */
public final class ScriptHost {
  private ScriptHost() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    String script = System.getProperty(HostJvm.SCRIPT_PROPERTY);
    System.exit(script == null ? HostJvm.launch(arguments) : run(script, arguments));
  }

  private static int run(String script, String[] arguments) {
    HostJvm.endWithParent();
    CompletableFuture<Peer> host = new CompletableFuture<>();
    // Each engine takes seconds to start, so the two start together.
    CompletableFuture<ScriptEnclave> enclave =
        CompletableFuture.supplyAsync(
            () -> new ScriptEnclave(script, arguments, request -> host.join().serve(request)));
    try {
      Engine engine =
          new Engine(
              script,
              Engine.Bundle.HOST,
              List.of(arguments),
              request -> callIn(enclave.join(), request));
      host.complete(engine.unlocked());
      enclave.join();
      return engine.runMain();
    } catch (CompletionException | EnclaveException e) {
      Throwable cause = e instanceof CompletionException ? requireNonNull(e.getCause()) : e;
      System.err.println(cause.getMessage());
      return 1;
    }
  }

  /** A refusal or a lost enclave becomes an exception of the script's own language. */
  private static byte[] callIn(ScriptEnclave enclave, byte[] request) {
    try {
      return enclave.serve(request);
    } catch (EnclaveException | IllegalStateException e) {
      return TapeWriter.thrown(e);
    }
  }
}
