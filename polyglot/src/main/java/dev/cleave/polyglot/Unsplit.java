package dev.cleave.polyglot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.graalvm.polyglot.PolyglotException;

/** Runs a whole script in one process: as it is, or under a trace. */
public final class Unsplit {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final int INTERRUPTED = 130;

  private Unsplit() {}

  /** Takes the language, the bundle, the file for a trace's events or "", and the script's own. */
  public static void main(String[] arguments) throws IOException {
    boolean traced = !arguments[2].isEmpty();
    Realm realm =
        new Realm(
            arguments[0],
            traced ? "trace" : "plain",
            Files.readString(Path.of(arguments[1])),
            List.of(arguments).subList(3, arguments.length),
            request -> {
              throw new IllegalStateException("an unsplit script has no other side");
            },
            System.out,
            System.err);
    System.exit(traced ? trace(realm, Path.of(arguments[2])) : realm.getAsInt());
  }

  /** A script that never ends is stopped with Ctrl-C, and its events must still be written. */
  private static int trace(Realm realm, Path events) throws IOException {
    CountDownLatch written = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(realm, written)));
    try {
      int status;
      try {
        status = realm.getAsInt();
      } catch (PolyglotException e) {
        if (!e.isInterrupted()) {
          throw e;
        }
        status = INTERRUPTED;
      }
      Files.writeString(events, realm.events());
      return status;
    } finally {
      written.countDown();
    }
  }

  private static void stop(Realm realm, CountDownLatch written) {
    try {
      if (written.getCount() > 0) {
        realm.interrupt(PATIENCE);
        written.await(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
      }
    } catch (TimeoutException | InterruptedException e) {
      // It waits for input, and the command says that there is no trace.
    }
  }
}
