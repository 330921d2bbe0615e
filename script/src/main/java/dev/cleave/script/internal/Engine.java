package dev.cleave.script.internal;

import dev.cleave.EnclaveException;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;

/**
 * A script on its engine, in this JVM. The engine is reached by name and through the JDK's own
 * interfaces, so that a build never analyses it.
 */
public final class Engine implements Peer, AutoCloseable {
  /** Who a bundle is for. It is the folder that holds it, beside the engine's classes. */
  public enum Bundle {
    /** The host's half of a split script. */
    HOST,
    /** What the host may start in the enclave. */
    OFFERED,
    /** What only trusted Java may start. */
    PRIVATE,
    /** None: the program was not split, so the script itself is on the class path. */
    SOURCE
  }

  private static final String PACKAGE = "dev.cleave.polyglot";

  private final ReentrantLock lock = new ReentrantLock();
  private final Object realm;

  public Engine(String script, Bundle bundle, List<String> arguments, Peer peer) {
    Language language =
        Language.of(script)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "A script's name ends with .js, .cjs, .mjs or .py."));
    UnaryOperator<byte[]> other = peer::serve;
    try {
      realm =
          Class.forName(PACKAGE.concat(".Realms"))
              .getMethod(
                  "open", String.class, String.class, String.class, List.class, UnaryOperator.class)
              .invoke(null, language.id, bundle.name(), script, arguments, other);
    } catch (InvocationTargetException e) {
      // None of the script has run, so this tells no secret.
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      throw new EnclaveException(
          cause instanceof IllegalArgumentException
              ? String.valueOf(cause.getMessage())
              : "The script's engine did not start: " + cause);
    } catch (ReflectiveOperationException e) {
      throw new EnclaveException(
          "There is no engine for scripts here. Split the program with cleave build, or to run it"
              + " unsplit add $(cleave classpath "
              + language.id
              + ") to its class path.");
    }
  }

  /** A callback may call in again, on the same thread. */
  @Override
  @SuppressWarnings("unchecked")
  public byte[] serve(byte[] request) {
    lock.lock();
    try {
      return ((UnaryOperator<byte[]>) realm).apply(request);
    } finally {
      lock.unlock();
    }
  }

  /** The host's own threads are its language's to order, so a call out to it takes no lock. */
  @SuppressWarnings("unchecked")
  Peer unlocked() {
    return ((UnaryOperator<byte[]>) realm)::apply;
  }

  /** Runs the script, and returns its exit status. */
  int runMain() {
    return ((IntSupplier) realm).getAsInt();
  }

  @Override
  public void close() {
    lock.lock();
    try {
      ((Runnable) realm).run();
    } finally {
      lock.unlock();
    }
  }
}
