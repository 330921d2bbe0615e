package dev.cleave.script.internal;

import static java.util.Objects.requireNonNull;

import dev.cleave.Enclave;
import dev.cleave.script.Script;
import dev.cleave.script.ScriptException;
import dev.cleave.script.internal.tape.Handles;
import dev.cleave.script.internal.tape.TapeReader;
import dev.cleave.script.internal.tape.TapeWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Java's end of a loaded script. Callbacks and references that have crossed are kept until it is
 * closed.
 */
public final class Session implements Handles {
  private final boolean javaScript;
  private final Peer script;
  private final Runnable closer;
  private final List<Object> callbacks = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> callbackHandles = new IdentityHashMap<>();
  private final Map<Integer, Script.Reference> references = new HashMap<>();
  private volatile boolean closed;

  public Session(String resource) {
    javaScript = Language.of(resource).equals(Optional.of(Language.JAVASCRIPT));
    if (Enclave.isInside()) {
      Engine engine = new Engine(resource, Engine.Bundle.PRIVATE, List.of(), this::serve);
      script = engine;
      closer = engine::close;
    } else {
      ScriptEnclave enclave = new ScriptEnclave(resource, new String[0], this::serve);
      script = enclave::serve;
      closer = enclave::close;
    }
  }

  public @Nullable Object callExport(String function, @Nullable Object[] arguments) {
    return request(List.of("export", function, arguments));
  }

  public void close() {
    if (!closed) {
      closed = true;
      closer.run();
    }
  }

  private @Nullable Object request(List<Object> request) {
    if (closed) {
      throw new IllegalStateException("This script is closed.");
    }
    List<?> reply = TapeReader.read(script.serve(write(request)), this, javaScript);
    Object value = reply.get(1);
    if ("value".equals(reply.get(0))) {
      return value;
    }
    if (value instanceof ScriptException thrown) {
      throw thrown;
    }
    throw new ScriptException(
        "stopped".equals(reply.get(0)) ? "LeakError" : String.valueOf(reply.get(0)),
        String.valueOf(value));
  }

  private byte[] serve(byte[] tape) {
    List<?> request = TapeReader.read(tape, this, javaScript);
    try {
      Object result =
          "call".equals(request.get(0))
              ? ((Script.Callback) request.get(1)).call(new ArrayList<>((List<?>) request.get(2)))
              : null;
      return write(Arrays.asList("value", result));
    } catch (RuntimeException e) {
      return TapeWriter.thrown(e);
    }
  }

  private byte[] write(Object value) {
    return TapeWriter.write(value, this, javaScript);
  }

  @Override
  public synchronized int export(Object callback) {
    // The build follows Java's secrets into a script's results, but not into its calls.
    if (Enclave.isInside()) {
      throw new IllegalArgumentException(
          "Trusted Java cannot give a script a callback. Have the script return what it needs.");
    }
    if (callbackHandles.putIfAbsent(callback, callbacks.size()) == null) {
      callbacks.add(callback);
    }
    return requireNonNull(callbackHandles.get(callback));
  }

  @Override
  public synchronized Object exported(int handle) {
    return callbacks.get(handle);
  }

  @Override
  public synchronized Object imported(int handle) {
    return references.computeIfAbsent(handle, Proxy::new);
  }

  private final class Proxy implements Script.Reference, Handles.Remote {
    private final int handle;

    Proxy(int handle) {
      this.handle = handle;
    }

    @Override
    public int handleIn(Handles owner) {
      if (!owner.equals(Session.this)) {
        throw new IllegalArgumentException("This reference belongs to another script.");
      }
      return handle;
    }

    @Override
    public @Nullable Object call(@Nullable Object... arguments) {
      return request(List.of("call", this, arguments));
    }

    @Override
    public @Nullable Object invoke(String method, @Nullable Object... arguments) {
      return request(List.of("invoke", this, method, arguments));
    }
  }
}
