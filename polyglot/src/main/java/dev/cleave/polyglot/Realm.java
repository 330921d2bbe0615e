package dev.cleave.polyglot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyExecutable;

/**
 * One side of a running script. As a function it serves tapes, as a supplier it runs its main, and
 * running it closes it.
 */
final class Realm implements UnaryOperator<byte[]>, IntSupplier, Runnable {
  private static final int UNFINISHED = -1;

  private final String language;
  private final Context context;
  private final Value runtime;
  private final boolean inside;
  private boolean broken;

  /**
   * @param role {@code host}, {@code enclave}, {@code trace} or {@code plain}
   * @param bundle what the front end wrote for that role
   * @param peer sends a request to the other side, and returns its reply
   */
  Realm(
      String language,
      String role,
      String bundle,
      List<String> arguments,
      UnaryOperator<byte[]> peer,
      PrintStream out,
      PrintStream err) {
    inside = role.equals("enclave");
    this.language = language;
    context = Contexts.open(language, inside);
    Map<String, Object> natives = new HashMap<>(SystemCalls.of(inside));
    natives.put("role", role);
    natives.put("bundle", bundle);
    natives.put("argv", ProxyArray.fromArray(arguments.toArray()));
    natives.put(
        "cross",
        (ProxyExecutable)
            given -> Contexts.forGuest(language, peer.apply(Contexts.bytes(given[0]))));
    natives.put(
        "write",
        (ProxyExecutable)
            given -> {
              PrintStream stream = given[0].asInt() == 1 ? out : err;
              stream.writeBytes(given[1].asString().getBytes(UTF_8));
              stream.flush();
              return true;
            });
    runtime = Contexts.boot(context, language, "runtime", natives);
  }

  @Override
  public byte[] apply(byte[] request) {
    if (broken) {
      throw new IllegalStateException("This script's engine failed in an earlier call.");
    }
    try {
      return Contexts.bytes(runtime.invokeMember("serve", Contexts.forGuest(language, request)));
    } catch (RuntimeException | Error e) {
      if (!inside) {
        throw e;
      }
      // The runtime did not finish, so its labels may be wrong, and the message may quote a secret.
      broken = true;
      throw new IllegalStateException(
          Realms.isExhaustion(e)
              ? "The script ran out of memory or stack in the enclave. Raise memory in cleave.toml."
              : "The script's engine failed in the enclave. Its message is withheld.");
    }
  }

  @Override
  public int getAsInt() {
    // GraalJS runs promise jobs only on a return to Java, so each turn of its event loop returns.
    int status;
    try {
      do {
        status = runtime.invokeMember("main").asInt();
      } while (status == UNFINISHED);
    } catch (PolyglotException e) {
      if (e.getGuestObject() == null || !runtime.canInvokeMember("fail")) {
        throw e;
      }
      // A promise was rejected, and nothing handled it.
      status = runtime.invokeMember("fail", e.getGuestObject()).asInt();
    }
    return status;
  }

  /** Ends {@link #getAsInt} with an exception, and leaves the realm usable. */
  void interrupt(Duration patience) throws TimeoutException {
    context.interrupt(patience);
  }

  /** What a traced run has seen, a line each. */
  String events() {
    return runtime.invokeMember("events").asString();
  }

  @Override
  public void run() {
    context.close(true);
  }
}
