package dev.cleave.script;

import dev.cleave.script.internal.Session;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A JavaScript or Python module that runs in the enclave. Host code and trusted code may both load
 * one. Its secrets leave it only through its own {@code declassify}.
 *
 * <pre>{@code
 * try (Script pricing = Script.load("pricing.js")) {
 *   Object quote = pricing.call("quote", Map.of("age", 42));
 * }
 * }</pre>
 *
 * <p>Arguments and results are null, booleans, numbers, strings, {@code byte[]}, lists, maps,
 * {@link Callback}s and {@link Reference}s. Data is copied. A whole number arrives as the smallest
 * of {@code Integer}, {@code Long} and {@code BigInteger} that holds it, and any other as a {@code
 * Double}. One call runs at a time.
 */
public final class Script implements AutoCloseable {
  /** A function of the host that the script may call. Trusted Java cannot pass one. */
  @FunctionalInterface
  public interface Callback {
    @Nullable Object call(List<@Nullable Object> arguments);
  }

  /** A function or an object that stays in the script. */
  public interface Reference {
    @Nullable Object call(@Nullable Object... arguments);

    @Nullable Object invoke(String method, @Nullable Object... arguments);
  }

  private final Session session;

  private Script(Session session) {
    this.session = session;
  }

  /**
   * Starts a new instance of a module, with variables of its own.
   *
   * @param resource its path on the class path, as a constant, so that the build can find it
   */
  public static Script load(String resource) {
    return new Script(new Session(resource));
  }

  /**
   * Calls a function that the module exports.
   *
   * @throws ScriptException if it throws, or if a secret would have left it
   */
  public @Nullable Object call(String function, @Nullable Object... arguments) {
    return session.callExport(function, arguments);
  }

  @Override
  public void close() {
    session.close();
  }
}
